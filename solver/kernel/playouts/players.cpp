#include "playouts/players.hpp"

#include <cmath>

#include "playouts/sight.hpp"
#include "problem/reader.hpp"

namespace crew {
namespace {

// A real player makes about so many choices at random, as far as the habits can tell.
constexpr float kWhims = 0.1f;

// Each moment of a game has luck of its own, so games that part for a trick still share it.
enum Moment { kPick, kShow, kPlay, kDraw };
int moment(Moment kind, int round, int seat) { return (round * kMaxSeats + seat) * 4 + kind; }

float surprise_at(const Choice& choice, int move) {
  const auto made = std::ranges::find(choice.alternatives, move, &Choice::Alternative::move);
  if (made == choice.alternatives.end()) return 0;
  return -std::log((1 - kWhims) * made->chance + kWhims / choice.alternatives.size());
}

}  // namespace

Error read_scene(Words words, const Problem& problem, Scene& scene) {
  Reader in(words);
  const auto seat = [&] { return in.range(0, problem.seats - 1, "no such seat"); };
  scene.picker = seat();
  scene.talk = {in.seats(), in.tricks(), in.number(), in.flag(), in.flag()};
  in.list(scene.shown, [&] { return Scene::Shown{in.number(), seat(), in.card()}; });
  scene.undecided = in.seats();
  return in.finish();
}

Players::Players(const Habits& habits, const Problem& problem, const Question& question,
                 const Scene& scene, const Layout& layout)
    : habits_(habits),
      problem_(problem),
      question_(question),
      scene_(scene),
      hands_(layout.first),
      stated_(problem.duties.size()) {
  for (const Option& option : problem.options) {
    shares_.emplace_back(option, problem.seats);
    for (std::size_t duty = 0; duty < stated_.size(); ++duty)
      stated_[duty] |=
          option.owners[duty] & (question.owners.empty() ? ~0u : question.owners[duty]);
  }
  if (std::ranges::all_of(stated_, single)) {
    owners_ = stated_;
    seat_owners();
  } else if (std::ranges::all_of(stated_, std::identity())) {
    picks_.emplace(
        open_goals_.emplace(problem, Settings{}, problem.options[0], shares_[0], stated_, Layout{}),
        shares_);
  } else {
    start_.outcome = Outcome::kLost;
  }
}

// The goals get no layout, since they would then know which card lies under which.
void Players::seat_owners() {
  goals_.emplace(problem_, Settings{}, problem_.options[0], shares_[0], owners_, Layout{});
  replay(start_, nullptr);
}

void Players::replay(Attempt& attempt, BySeat<float>* surprise) {
  attempt = Attempt(*goals_, hands_, scene_.talk);
  const auto note = [&](int seat, int move) {
    habits_.weigh(choice_, 1);
    (*surprise)[seat] += surprise_at(choice_, move);
  };
  for (std::size_t played = 0; attempt.outcome == Outcome::kOpen; ++played) {
    const bool now = played == question_.played.size();
    for (int turn = 0; turn < problem_.seats && !attempt.turn; ++turn) {
      const int seat = (attempt.position.leader + turn) % problem_.seats;
      int move = Choice::kNothing;
      const bool chose =
          surprise && attempt.showable(seat) && !(now && has(scene_.undecided, seat));
      if (chose) see_shows(attempt, seat, choice_);
      for (const Scene::Shown& shown : scene_.shown)
        if (shown.trick == attempt.position.trick && shown.seat == seat)
          attempt.show(seat, move = shown.card);
      if (chose) note(seat, move);
    }
    if (now) break;
    const int card = question_.played[played];
    if (surprise && size(attempt.legal()) > 1) {
      see_cards(attempt, scratch_, choice_);
      note(attempt.seat(), card);
    }
    play(attempt, card);
  }
}

BySeat<float> Players::surprise() {
  BySeat<float> surprise{};
  if (goals_ && !picks_) replay(attempt_, &surprise);
  return surprise;
}

std::vector<Leaning> Players::leanings() {
  choice_.alternatives.clear();
  if (picks_) {
    see_picks(stated_, scene_.picker);
  } else if (start_.outcome == Outcome::kOpen) {
    for (int turn = 0; turn < problem_.seats && choice_.alternatives.empty(); ++turn) {
      const int seat = (start_.position.leader + turn) % problem_.seats;
      if (has(scene_.undecided, seat) && start_.showable(seat)) see_shows(start_, seat, choice_);
    }
    if (choice_.alternatives.empty()) see_cards(start_, scratch_, choice_);
  }
  habits_.weigh(choice_, 1);
  std::vector<Leaning> leanings;
  for (const auto& each : choice_.alternatives) leanings.push_back({each.move, each.chance});
  return leanings;
}

void Players::play_out(std::uint64_t seed, float heat, Tallies& tallies, const Listener& listener) {
  seed_ = seed, heat_ = heat, listener_ = &listener;
  if (picks_ && !share_out()) return;
  attempt_ = start_;
  // The scene's cards may end the first trick, and each game then has a draw of its own.
  if (!question_.drawable.empty() && goals_ && attempt_.position.trick) replay(attempt_, nullptr);
  // The scene's last card counts as a part of the next trick.
  const int next = std::max(0, static_cast<int>(question_.played.size()) - 1) / problem_.seats + 1;
  for (Seats undecided = scene_.undecided;; undecided = ~0u) {
    if (!attempt_.turn && attempt_.position.trick == next) {
      ++tallies.next_trick[attempt_.position.leader];
      tallies.next_task += attempt_.outcome != Outcome::kLost && attempt_.latest & goals_->needed;
    }
    const Cards legal = attempt_.outcome == Outcome::kOpen ? attempt_.legal() : 0;
    if (!legal) break;
    if (!attempt_.turn) talk(undecided);
    if (!single(legal)) see_cards(attempt_, scratch_, choice_);
    play(attempt_, single(legal) ? lowest(legal)
                                 : choose(moment(kPlay, attempt_.position.trick, attempt_.seat())));
  }
  tallies.won += attempt_.outcome == Outcome::kWon;
}

void Players::see_picks(const std::vector<Seats>& owners, int seat) {
  picks_->see(owners, seat, hands_.held[seat] & ~hands_.face_down(problem_.deck), choice_);
}

bool Players::share_out() {
  owners_ = stated_;
  for (int turn = 0, idle = 0; !std::ranges::all_of(owners_, single); ++turn) {
    const int seat = (scene_.picker + turn) % problem_.seats;
    see_picks(owners_, seat);
    if (choice_.alternatives.empty()) {
      if (++idle == problem_.seats) return false;
      continue;
    }
    idle = 0;
    const auto left = static_cast<int>(std::ranges::count_if(owners_, std::not_fn(single)));
    Picks::make(owners_, seat, choose(moment(kPick, left, seat)));
  }
  seat_owners();
  return true;
}

void Players::talk(Seats undecided) {
  for (int turn = 0; turn < problem_.seats; ++turn) {
    const int seat = (attempt_.position.leader + turn) % problem_.seats;
    if (!has(undecided, seat) || !attempt_.showable(seat)) continue;
    see_shows(attempt_, seat, choice_);
    const int card = choose(moment(kShow, attempt_.position.trick, seat));
    if (card != Choice::kNothing) attempt_.show(seat, card);
  }
}

void Players::play(Attempt& attempt, int card) {
  attempt.play(card);
  const bool due =
      !attempt.turn && attempt.position.trick == 1 && attempt.outcome == Outcome::kOpen;
  if (question_.drawable.empty() || !due) return;
  BySeat<int> drawn{};
  for (int seat = 0; seat < problem_.seats; ++seat) {
    const Cards held = attempt.hands.held[seat] & attempt.unplayed() & question_.drawable[seat];
    const Cards cards = held & ~attempt.shown ? held & ~attempt.shown : held;
    if (!cards) return void(attempt.outcome = Outcome::kLost);
    drawn[seat] = nth(cards, mix(seed_ + moment(kDraw, 0, seat)) % size(cards));
  }
  attempt.draw(drawn);
}

int Players::choose(int moment) {
  const auto& alternatives = choice_.alternatives;
  if (alternatives.size() == 1) return alternatives[0].move;
  habits_.weigh(choice_, heat_);
  float luck = static_cast<float>(mix(seed_ + moment) >> 40) / (1 << 24);
  int index = 0;
  while (index + 1 < std::ssize(alternatives) && (luck -= alternatives[index].chance) >= 0) ++index;
  if (*listener_) (*listener_)(choice_, index);
  return alternatives[index].move;
}

}  // namespace crew
