// Bounds and guesses for objectives that count cards or tricks, within the limits.
#pragma once

#include "bounds/limits.hpp"
#include "bounds/suit_lengths.hpp"

namespace crew {

class CountBounds {
 public:
  CountBounds(const Goals& goals, const Position& position, Shape& shape, const Limits& limits)
      : goals_(goals), position_(position), shape_(shape), limits_(limits) {}

  // kNever if some count cannot be met, or else a cost.
  int weigh();

 private:
  void weigh_hands();
  Tally bounded(const Count& count) const;
  int expected(const Count& count, Tally tally) const;
  int weigh(const Objective& objective);
  int weigh_between(const Objective& objective);
  int weigh_compare(const Objective& objective) const;
  int distance(const Count& count, int tricks);
  bool fit_sum(const Filter& filter, Wish& wish) const;
  int distance(const Filter& filter, Wish wish);

  const Goals& goals_;
  const Position& position_;
  Shape& shape_;
  const Limits& limits_;
  BySeat<int> strength_{};  // a guess at each seat's share of the tricks, in 256ths
};

// A wish for a trick that `winner` takes with `card` in it (-1: any), within the limits.
Wish wish_for(const Goals& goals, const Position& position, const Limits& limits, int winner,
              int card);

}  // namespace crew
