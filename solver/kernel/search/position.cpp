#include "search/position.hpp"

#include <algorithm>

namespace crew {
namespace {

bool passes(const Filter& f, int seats, const Hands& hands, const Position& from,
            const Trick& trick) {
  if (!has(f.winning, trick.best) || !(f.until & from.unplayed)) return false;
  const auto card_of = [&](int turn) {
    return trick.cards & hands.held[(from.leader + turn) % seats];
  };
  // A thrown card is in no set short of the whole deck.
  if (f.led != kAllCards && !(f.led & card_of(0))) return false;
  if (f.closing != kAllCards && !(f.closing & card_of(seats - 1))) return false;
  if (f.beaten != kAllCards && !(f.beaten & trick.cards & ~bit(trick.best))) return false;
  if (f.only != kAllCards && size(trick.cards & f.only) < seats) return false;
  for (Cards wanted : f.contains)
    if (!(trick.cards & wanted)) return false;
  for (Cards side : f.level)
    if (size(trick.cards & side) != size(trick.cards & f.level[0])) return false;
  if (!f.adds_ranks()) return true;
  int sum = 0;
  for (int card : each(trick.cards)) sum += rank_of(card);
  return f.least_sum <= sum && sum <= f.most_sum;
}

template <Game game>
void book(const Board& board, const Position& from, const Trick& trick, bool literal,
          Position& to) {
  const Problem& problem = board.goals.problem;
  Cards unplayed = from.unplayed & ~(trick.cards | trick.paid);
  const Cards all_neutral = board.neutral(game);
  for (int seat = 0; seat < problem.seats; ++seat) {
    const Cards hand = board.layout.later.held[seat] & unplayed, neutral = hand & all_neutral;
    const int credits = size(hand) - (size(problem.held[seat]) - from.trick - 1);
    assert(0 <= credits && credits <= size(neutral));
    // With a credit for each, no choice is left: they were all thrown.
    const bool choice = credits != size(neutral);
    unplayed ^= neutral * !choice;
    to.credits[seat] = credits * choice;
  }
  to.unplayed = unplayed;
  if (rough(game)) return;
  const Cards played = (from.ghosts | trick.cards) & board.equivalents.paired();
  Cards ghosts = literal ? 0 : played & ~bit(trick.rank);
  for (int ghost : each(ghosts))
    ghosts ^= Cards{!(board.equivalents.equals(ghost) & unplayed & below(ghost))} << ghost;
  to.ghosts = ghosts;
  assert(!(to.ghosts & to.unplayed));
}

Outcome judge(const Goals& goals, const Position& position, const Objective& objective,
              std::uint64_t& hash) {
  const auto [outcome, state] = standing(goals, position, objective);
  // Once an objective is safe, its count no longer tells positions apart.
  hash = mix(hash + (outcome == Outcome::kWon ? 1000 : state));
  return outcome;
}

Outcome judge_ways(const Goals& goals, const Position& position,
                   const std::vector<const Way*>& ways, std::uint64_t& alive, std::uint64_t& hash) {
  std::uint64_t states = 0;
  for (int way : each(alive)) {
    Outcome worst = Outcome::kWon;
    std::uint64_t with_way = mix(states + way);
    for (const Objective& objective : ways[way]->objectives) {
      worst = std::min(worst, judge(goals, position, objective, with_way));
      if (worst == Outcome::kLost) break;
    }
    if (worst == Outcome::kWon) {
      hash = mix(hash);
      return worst;
    }
    if (worst == Outcome::kLost)
      alive &= ~bit(way);
    else
      states = with_way;
  }
  hash = mix(hash + states);
  return alive ? Outcome::kOpen : Outcome::kLost;
}

// Judges some of the counts, and the choices from number `first` to before number `last`.
Outcome judge(const Goals& goals, Position& position, std::span<const Objective* const> counts,
              std::size_t first, std::size_t last, std::uint64_t& hash) {
  Outcome outcome = Outcome::kWon;
  for (const Objective* objective : counts) {
    outcome = std::min(outcome, judge(goals, position, *objective, hash));
    if (outcome == Outcome::kLost) return outcome;
  }
  for (std::size_t i = first; i < last; ++i)
    outcome =
        std::min(outcome, judge_ways(goals, position, goals.choices[i], position.alive[i], hash));
  return outcome;
}

}  // namespace

Board::Board(const Goals& goals, const Layout& layout)
    : goals(goals), layout(layout), noticed(goals.noticed()), equivalents(goals, layout) {
  for (int seat = 0; seat < goals.problem.seats; ++seat)
    for (int card : each(layout.later.held[seat])) holder_[card] = static_cast<std::uint8_t>(seat);
  for (int card = 0; card < kCards; ++card) {
    const int rank = rank_of(card) - 1, sets = 1 << rank % 5;
    std::uint8_t* holders = holders_[suit_of(card)][rank / 5];
    for (int set = 0; set < sets; ++set)
      holders[sets + set] = static_cast<std::uint8_t>(holders[set] | 1 << holder_[card]);
  }
}

void roughen(const Board& board, Position& position) {
  for (Cards rest = position.unplayed & board.equivalents.paired(); rest;) {
    const Cards equals = board.equivalents.equals(lowest(rest));
    Cards gone = equals;
    for (int held = size(rest & equals); held > 0; --held) gone &= gone - 1;
    rest &= ~equals;
    // The cards captured change places with the others, and keep their numbers.
    Cards fallen = gone;
    for (Cards& captured : position.captured) {
      int count = size(captured & equals);
      for (captured &= ~equals; count > 0; --count, fallen &= fallen - 1)
        captured |= bit(lowest(fallen));
    }
    position.unplayed = (position.unplayed | equals) ^ gone;
  }
}

// Ghosts without a stand-in do no harm, but the bounds count the rockets.
void add_rough_ghosts(const Board& board, Position& position) {
  position.ghosts = board.equivalents.paired() & ~position.unplayed;
  for (int rocket : each(position.ghosts & kRockets))
    if (!(board.equivalents.equals(rocket) & position.unplayed)) position.ghosts ^= bit(rocket);
}

Position opening(const Goals& goals) {
  Position position;
  position.unplayed = goals.problem.deck;
  position.leader = goals.problem.leader;
  if (!goals.filters.empty()) position.passed.resize(goals.problem.filters.size());
  for (const auto& ways : goals.choices)
    position.alive.push_back(ways.empty() ? 0 : ~std::uint64_t{0} >> (64 - ways.size()));
  return position;
}

void score(const Goals& goals, const Hands& hands, const Position& from, const Trick& trick,
           Position& to) {
  to.trick = from.trick + 1;
  to.leader = trick.winner;
  to.captured = from.captured;
  to.captured[trick.winner] |= trick.cards;
  to.taken = from.taken;
  if (trick.cards & goals.open)
    for (int card : goals.open_cards)
      to.taken += std::uint64_t{card >= 0 && has(trick.cards, card)} << 8 * trick.winner;
  if (!goals.counting()) return;
  const TrickSet number = 1u << from.trick;
  to.won = from.won;
  to.won[trick.winner] |= number;
  to.led = from.led;
  to.led[from.leader] |= number;
  to.alive = from.alive;
  to.passed = from.passed;
  for (int filter : goals.filters)
    if (passes(goals.problem.filters[filter], goals.problem.seats, hands, from, trick))
      to.passed[filter] |= number;
}

template <Game game>
void advance(const Board& board, const Position& from, const Trick& trick, bool literal,
             Position& to) {
  const Goals& goals = board.goals;
  assert(!((trick.cards | trick.paid) & ~from.unplayed) && !(trick.cards & trick.paid));
  assert(!(trick.cards & goals.barred[trick.winner]));
  assert(!literal || (size(trick.cards) == goals.problem.seats && !trick.paid && !from.ghosts));
  book<game>(board, from, trick, literal, to);
  score(goals, board.layout.at(from.trick), from, trick, to);
}

using Advance = decltype(advance<kExact>);
template Advance advance<kExact>;
template Advance advance<kRough>;
template Advance advance<kLoose>;
template Advance advance<kRoughLoose>;

// A card counts only once, so the cards left limit what the remaining tricks can add.
Tally tally(const Goals& goals, const Position& position, const Count& count) {
  const Problem& problem = goals.problem;
  const TrickSet ahead = future(problem, position);
  const bool by_cards = goals.settings.uses(Rule::kCardsLeft);
  switch (count.kind) {
    case Count::kCaptured: {
      int most = size(ahead) * problem.seats;
      if (by_cards) most = std::min(most, size(count.cards & position.unplayed));
      return {size(count.cards & position.captured[lowest(count.winners)]), 0, most};
    }
    case Count::kTricks: {
      TrickSet won = 0, led = 0;
      for (int seat : each(count.winners)) won |= position.won[seat];
      for (int seat : each(count.leaders)) led |= position.led[seat];
      TrickSet counted = won & led & count.among;
      int most = size(ahead & count.among);
      if (count.filter >= 0) counted &= position.passed[count.filter];
      if (count.filter >= 0 && by_cards) {
        const Filter& f = problem.filters[count.filter];
        for (Cards cards : {f.winning, f.led, f.closing, f.beaten})
          most = std::min(most, size(cards & position.unplayed));
        for (Cards cards : f.contains) most = std::min(most, size(cards & position.unplayed));
        if (!(f.until & position.unplayed)) most = 0;
      }
      return {size(counted), 0, most};
    }
  }
  unknown_kind();
}

std::pair<Outcome, int> standing(const Goals& goals, const Position& position,
                                 const Objective& objective) {
  switch (objective.kind) {
    case Objective::kBetween: {
      const Tally count = tally(goals, position, objective.count);
      return {within(objective, count), count.now};
    }
    case Objective::kCompare: {
      const Tally count = tally(goals, position, objective.count);
      const Tally less = tally(goals, position, objective.less);
      const int spare = count.now - less.now - objective.low;
      const bool due = objective.always && position.trick > 0;
      if (spare + (due ? 0 : count.most) < 0) return {Outcome::kLost, spare};
      return {spare >= less.most ? Outcome::kWon : Outcome::kOpen, spare};
    }
    case Objective::kOrder:
    case Objective::kPlace:
      break;  // never among the counts
  }
  unknown_kind();
}

void current_owners(const Goals& goals, const Position& position, std::vector<Seats>& owners) {
  owners = goals.owners;
  for (std::size_t duty = 0; duty < owners.size(); ++duty) {
    const int card = goals.open_cards[duty];
    if (card < 0 || has(position.unplayed, card)) continue;
    for (int seat : each(owners[duty]))
      if (has(position.captured[seat], card)) owners[duty] = 1u << seat;
  }
}

Outcome judge_plain_counts(const Goals& goals, Position& position) {
  return judge(goals, position, std::span(goals.counts).first(goals.plain_counts), 0,
               goals.plain_choices, position.plain_progress = 0);
}

// The trick generator has already enforced `barred` and the order.
Outcome judge(const Goals& goals, Position& position) {
  const bool over = position.trick == goals.problem.tricks;
  for (const Objective* place : goals.places) {
    const bool due = size(place->then & ~position.unplayed) >= place->low;
    if (due == bool(place->first & position.unplayed)) return Outcome::kLost;
  }
  const Cards awaited = goals.needed | (over ? 0 : goals.early | goals.guarded);
  Outcome outcome = awaited & position.unplayed ? Outcome::kOpen : Outcome::kWon;

  std::uint64_t& hash = position.progress = goals.shares.limited() ? position.taken : 0;
  if (goals.counting()) {
    outcome = std::min(outcome, judge_plain_counts(goals, position));
    if (outcome == Outcome::kLost) return outcome;
    hash = mix(mix(hash) + position.plain_progress);
    const auto counts = std::span(goals.counts).subspan(goals.plain_counts);
    outcome = std::min(
        outcome, judge(goals, position, counts, goals.plain_choices, goals.choices.size(), hash));
  }

  if (outcome == Outcome::kWon && goals.open) {
    std::vector<Seats> owners;
    current_owners(goals, position, owners);
    if (!goals.shares.narrow(owners)) return Outcome::kLost;
  }
  return over && outcome == Outcome::kOpen ? Outcome::kLost : outcome;
}

}  // namespace crew
