// A problem and a question, read from the flat format. crew/kernel.hpp says what the fields mean.
#pragma once

#include <cassert>
#include <cstdlib>

#include "crew/kernel.hpp"
#include "problem/cards.hpp"

namespace crew {

constexpr int kNoLimit = 99, kMaxColumns = 7;

// Ends a switch over kinds. These have no default, so the compiler names each that lacks a case.
[[noreturn]] inline void unknown_kind() { std::abort(); }

// The tests on a trick that depend on its cards.
struct Filter {
  Cards winning = kAllCards, led = kAllCards, closing = kAllCards, beaten = kAllCards;
  Cards only = kAllCards, until = kAllCards;
  std::vector<Cards> contains, level;
  int least_sum = 0, most_sum = kNoLimit;

  bool operator==(const Filter&) const = default;
  bool adds_ranks() const { return least_sum > 0 || most_sum < kNoLimit; }
  // Whether the winning card alone decides it, or the card led.
  bool by_winning_card() const { return led == kAllCards && by_those_two(); }
  bool by_card_led() const { return winning == kAllCards && by_those_two(); }
  // Whether it asks nothing of the leader or of earlier tricks.
  bool timeless() const { return (led & closing & until) == kAllCards; }

 private:
  bool by_those_two() const {
    return (closing & beaten & only & until) == kAllCards && contains.empty() && level.empty() &&
           !adds_ranks();
  }
};

struct Count {
  enum Kind : int { kCaptured = 0, kTricks = 1 } kind = kTricks;
  Seats winners = 0, leaders = 0;
  Cards cards = 0;  // those that are captured
  TrickSet among = 0;
  int filter = -1;  // into Problem::filters; -1 passes every trick

  auto operator<=>(const Count&) const = default;
};

struct Objective {
  enum Kind : int { kBetween = 0, kCompare = 1, kOrder = 2, kPlace = 3 } kind = kBetween;
  Count count, less;
  int low = 0, high = kNoLimit;  // low is also a comparison's margin, and the place
  bool always = false, strict = false;
  Cards first = 0, then = 0;  // for a place: the card, and those that it is counted among
};

struct Way {
  int seat;
  std::vector<Objective> objectives;
};

using Goal = std::vector<Way>;

struct Option {
  std::vector<Seats> owners;
  std::vector<std::vector<int>> shares;
  std::vector<Goal> goals;
  int number = 0;         // in the problem as it was read
  std::vector<int> ways;  // by duty, if any: which of its owner's ways must be met; -1 for any one
};

struct Column {
  int top, under;
};

struct Problem {
  int seats = 0, leader = 0, tricks = 0;
  BySeat<Cards> held{};
  Cards deck = 0;
  std::vector<Column> columns;
  std::vector<Goal> duties, goals;
  std::vector<Option> options;
  std::vector<Filter> filters;
};

// Whether the winner and the trick's number alone decide if a trick counts.
inline bool plain_tricks(const Problem& problem, const Count& count) {
  return count.kind == Count::kTricks && count.filter < 0 && count.leaders == below(problem.seats);
}

// The cards to win with, if they, the winner and the number alone decide it; or 0.
inline Cards winning_cards(const Problem& problem, const Count& count) {
  if (count.kind != Count::kTricks || count.filter < 0 || count.leaders != below(problem.seats))
    return 0;
  const Filter& filter = problem.filters[count.filter];
  return filter.by_winning_card() ? filter.winning : 0;
}

// Whether an objective only counts such tricks.
inline bool plain_tricks(const Problem& problem, const Objective& objective) {
  return (objective.kind == Objective::kBetween ||
          (objective.kind == Objective::kCompare && plain_tricks(problem, objective.less))) &&
         plain_tricks(problem, objective.count);
}

// Adds sets such that cards which none of them tells apart are alike to the objective.
void name_sets(const Problem& problem, const Objective& objective, std::vector<Cards>& sets);

struct Question {
  std::vector<int> played, steps;
  std::vector<Cards> passable, drawable;
  std::vector<Seats> owners;
};

// Gives each way of a duty such as "all of one colour" an option of its own. The bounds can then
// count on its cards, and those of the other ways are neutral.
void split_ways(Problem& problem);

// These check all that the search assumes of its input. `problem` must be new; `question` may
// have been used, and keeps its memory.
Error read_problem(Words words, Problem& problem);
Error read_question(Words words, const Problem& problem, Question& question);

}  // namespace crew
