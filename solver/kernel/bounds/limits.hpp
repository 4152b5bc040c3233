// What the counts force on the remaining tricks. All must hold together, so what one forces limits
// the others. Nothing here depends on following suit, or much on who holds which colour card.
#pragma once

#include "search/position.hpp"
#include "search/table.hpp"

namespace crew {

struct Limits {
  // None at all, after so many tricks.
  Limits(const Problem& problem, int played) {
    may_win.fill((1u << problem.tricks) - (1u << played));
    most.fill(problem.tricks - played);
  }
  // Those that the goals state.
  Limits(const Goals& goals, const Position& position) : Limits(goals.problem, position.trick) {
    needed = goals.needed;
    barred = goals.barred;
  }

  Cards needed = 0;
  Cards must_win = 0;  // each must be the winning card of its trick
  BySeat<Cards> barred{}, no_win{};
  BySeat<TrickSet> may_win{};
  BySeat<int> least{}, most{};  // further tricks that the seat wins

  Seats takers(int card, int seats) const {
    Seats found = 0;
    for (int seat = 0; seat < seats; ++seat) found |= Seats{!has(barred[seat], card)} << seat;
    return found;
  }
};

// The cards that are left, as far as the limits need to know them.
struct Holdings {
  // With `passing`, each seat has yet to exchange a colour card for one of its neighbour's.
  Holdings(const Board& board, const Position& position, bool passing = false);

  // Of these cards, the most that the seat can come to hold, and the fewest.
  int most(int seat, Cards cards) const {
    return size(hand[seat] & cards) + (passing && cards & colours & ~hand[seat]);
  }
  int fewest(int seat, Cards cards) const {
    return size(hand[seat] & cards) - (passing && cards & colours & hand[seat]);
  }

  const bool passing;
  BySeat<Cards> hand{};
  BySeat<int> spare{};   // how many of the seat's cards are left over after the last trick
  Cards colours;         // that are unplayed
  Cards may_remain = 0;  // could be among those left over, or have been thrown already
};

// Each of these tightens the limits, or returns false if the position is lost.

// Every way in which the rockets can win, fall to each other or be left over.
bool limit_rockets(const Board& board, const Position& position, const Holdings& holdings,
                   Limits& limits);
// How many cards of each counted set each seat can end with.
bool limit_captures(const Goals& goals, const Position& position, const Holdings& holdings,
                    Limits& limits);

// Is there an order of winners that meets the goals which only count tricks?
class WinnerOrders {
 public:
  explicit WinnerOrders(const Goals& goals) : goals_(goals), limits_(goals.problem, 0) {}

  bool possible(const Position& position, const Limits& limits);
  // That the last answer took.
  int steps() const { return steps_; }

 private:
  bool go_on();

  const Goals& goals_;
  std::optional<Table> known_;  // most set-ups never need it
  Position position_;
  Limits limits_;
  int steps_ = 0;
};

// All of them, and the one that proves the position lost, if any does. The limits must be new.
std::optional<Rule> find_limits(const Board& board, const Position& position, Game game,
                                const Holdings& holdings, WinnerOrders& orders, Limits& limits);

}  // namespace crew
