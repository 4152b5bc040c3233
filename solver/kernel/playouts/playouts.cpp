// The entrance of crew/playouts.hpp.
#include <cmath>

#include "playouts/partners.hpp"

namespace crew {
namespace {

// Each swap keeps all the deals that it can reach equally likely.
void shuffle_loose(Hands& hands, const BySeat<Cards>& loose, int seats, Dice& dice) {
  Cards cards = 0;
  for (int seat = 0; seat < seats; ++seat) cards |= hands.held[seat] & loose[seat];
  std::array<int, kCards> order, holder;
  int count = 0;
  for (int seat = 0; seat < seats; ++seat)
    for (int card : each(cards & hands.held[seat])) order[count++] = card, holder[card] = seat;
  for (int swap = 0; swap < 2 * count; ++swap) {
    const int a = order[swap % count], b = order[dice.below(count)];
    if (!has(loose[holder[a]], b) || !has(loose[holder[b]], a)) continue;
    hands.held[holder[a]] ^= bit(a) ^ bit(b), hands.held[holder[b]] ^= bit(a) ^ bit(b);
    std::swap(holder[a], holder[b]);
    for (Column& column : std::span(hands.columns).first(hands.column_count))
      column.under = column.under == a ? b : column.under == b ? a : column.under;
  }
}

}  // namespace

struct Playouts::State {
  std::optional<Problem> problem;
  Question question;
  Scene scene;
  Hands hands;
  const Habits* habits = nullptr;
  std::optional<Players> players;  // none without a question
  std::vector<std::pair<Seating, std::uint64_t>> games;
};

Playouts::Playouts() : state_(std::make_unique<State>()) {}
Playouts::~Playouts() = default;

Error Playouts::load(Words words) {
  State& s = *state_;
  s.players.reset();
  Error error = read_problem(words, s.problem.emplace());
  if (!error && s.problem->options.empty()) error = "a playout needs an option";
  if (error) return s.problem.reset(), error;
  if (s.problem->held != s.hands.held) s.games.clear();
  s.hands = make_layout(*s.problem, {}, 0)->first;
  return nullptr;
}

Error Playouts::ask(const Habits& habits, Words question, Words scene) {
  State& s = *state_;
  if (!s.problem) return "no problem is loaded";
  s.players.reset();
  if (const Error error = read_question(question, *s.problem, s.question)) return error;
  if (const Error error = read_scene(scene, *s.problem, s.scene)) return error;
  const auto several = [](Cards cards) { return size(cards) > 1; };
  if (s.question.steps.size() > 1 || std::ranges::any_of(s.question.passable, several))
    return "a playout's signal has one direction, and at most one card for each seat";
  s.players.emplace(*(s.habits = &habits), *s.problem, s.question, s.scene);
  return nullptr;
}

Fit Playouts::imagine(const Onlooker& onlooker, int games, std::uint64_t seed) {
  State& s = *state_;
  s.games.clear();
  if (!s.players) return {};
  games = std::clamp(games, 1, kMostGames);
  Dice dice(seed);
  Hands hands = s.hands;
  std::vector<Evidence> deals;
  double total = 0;
  for (int deal = 0; deal < std::max(1, onlooker.deals); ++deal) {
    if (deal) shuffle_loose(hands, onlooker.loose, s.problem->seats, dice);
    total +=
        deals.emplace_back(*s.habits, *s.problem, *s.players, hands, onlooker.seat, dice).weight();
  }
  Fit fit{static_cast<float>(std::log(total / deals.size() + 1e-300))};
  // Evenly spaced, so that each deal gets nearly its due of the games.
  double luck = dice.part() * total / games;
  for (auto deal = deals.begin(); std::ssize(s.games) < games; luck += total / games) {
    while (deal + 1 != deals.end() && luck > deal->weight()) luck -= deal++->weight();
    const Seating seating = deal->seating(dice);
    fit.expert += seating.manners[onlooker.seat].style == kExpert;
    s.games.emplace_back(seating, dice.next());
    // So that the first few are a fair sample too.
    std::swap(s.games.back(), s.games[dice.below(std::ssize(s.games))]);
  }
  return fit;
}

Tallies Playouts::play(int games) {
  State& s = *state_;
  Tallies tallies;
  if (!s.players) return tallies;
  tallies.failed.resize(s.problem->duties.size());
  for (int game = 0; game < std::min<int>(games, std::ssize(s.games)); ++game) {
    const auto& [seating, seed] = s.games[game];
    s.players->set_up(seating, seed);
    tallies.wins |= std::uint64_t{s.players->play_out(seed, tallies)} << game;
  }
  return tallies;
}

int Playouts::rehearse(float heat, int games, std::uint64_t seed, std::vector<int>& line) {
  auto& players = state_->players;
  if (!players) return 0;
  Seating seating{state_->hands};
  seating.manners.fill({kExpert, heat, heat});
  Dice dice(seed);
  Tallies tallies;
  int won = 0;
  players->set_up(seating, dice.next());
  for (int game = 0; game < games; ++game) won += players->play_out(dice.next(), tallies);
  line = players->line;
  return won;
}

std::vector<Leaning> Playouts::leanings(Style style) {
  auto& players = state_->players;
  return players ? players->leanings(state_->hands, style) : std::vector<Leaning>();
}

}  // namespace crew
