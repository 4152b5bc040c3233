// Bounds and guesses for objectives that count cards or tricks. All the counts must hold together,
// so what one forces on the remaining tricks limits the others.
#pragma once

#include "bounds.hpp"

namespace crew {

// What the objectives that must hold force on every remaining trick.
struct Limits {
  Cards needed = 0;
  Cards must_win = 0;  // each must be the winning card of its trick
  BySeat<Cards> barred{}, no_win{};
  BySeat<TrickSet> may_win{};
};

class CountBounds {
 public:
  CountBounds(const Goals& goals, const Position& position, Shape& shape, Limits& limits)
      : goals_(goals), position_(position), shape_(shape), limits_(limits) {}

  // Tightens the limits. Returns kNever if some count cannot be met, or else a cost.
  int weigh();

 private:
  void tighten(const Objective& objective);
  bool share_out_tricks();
  void weigh_hands();
  Tally bounded(const Count& count) const;
  int expected(const Count& count, Tally tally) const;
  int weigh(const Objective& objective);
  int weigh_between(const Objective& objective);
  int weigh_compare(const Objective& objective) const;
  int distance(const Count& count, int tricks);
  int distance(const Filter& filter, Wish wish);

  const Goals& goals_;
  const Position& position_;
  Shape& shape_;
  Limits& limits_;
  BySeat<int> least_{}, most_{};  // further tricks that each seat wins
  BySeat<int> strength_{};        // a guess at each seat's share of them, in 256ths
};

// A wish for a trick that `winner` takes with `card` in it (-1: any), within the limits.
Wish wish_for(const Goals& goals, const Position& position, const Limits& limits, int winner,
              int card);

}  // namespace crew
