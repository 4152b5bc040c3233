// The kernel's input and output. model/goals/objectives.py says what each field means.
#pragma once

#include <vector>

#include "cards.hpp"

namespace crew {

constexpr int kNoLimit = 99;

// The tests on a trick that depend on its cards.
struct Filter {
  Cards winning = kAllCards, led = kAllCards, closing = kAllCards, beaten = kAllCards;
  Cards only = kAllCards, until = kAllCards;
  std::vector<Cards> contains, level;
  int least_sum = 0, most_sum = kNoLimit;

  bool operator==(const Filter&) const = default;
  bool adds_ranks() const { return least_sum > 0 || most_sum < kNoLimit; }
  // Whether the winning card alone decides it.
  bool by_winning_card() const {
    return (led & closing & beaten & only & until) == kAllCards && contains.empty() &&
           level.empty() && !adds_ranks();
  }
};

struct Count {
  bool of_cards = false;  // cards that one seat captures, or else tricks
  Seats winners = 0, leaders = 0;
  Cards cards = 0;
  TrickSet among = 0;
  int filter = -1;  // into Problem::filters; -1 passes every trick
};

struct Objective {
  enum Kind { kBetween, kCompare, kOrder, kPlace } kind = kBetween;
  Count count, less;
  int low = 0, high = kNoLimit;  // low is also Compare's margin and Place's place
  bool always = false, strict = false;
  Cards first = 0, then = 0;  // for Place: the card, and those that it is counted among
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
};

struct Column {
  int top, under;
};

struct Problem {
  int seats = 0, leader = 0, tricks = 0;
  BySeat<Cards> held{};
  std::vector<Column> columns;
  std::vector<int> played, steps;
  std::vector<Cards> passable, drawable;
  std::vector<Goal> duties, goals;
  std::vector<Option> options;
  std::vector<Filter> filters;
};

struct Win {
  int option = 0, step = 0;
  std::vector<int> owners, passed, drawn, cards;
};

enum class Outcome { kLost, kOpen, kWon };

}  // namespace crew
