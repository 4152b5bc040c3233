// Seeded luck, the same on every machine.
#pragma once

#include <span>

#include "problem/cards.hpp"

namespace crew {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : count_(mix(seed)) {}

  std::uint64_t next() { return mix(++count_); }
  int below(int limit) { return static_cast<int>(next() % limit); }
  double part() { return static_cast<double>(next() >> 11) / (std::uint64_t{1} << 53); }
  // An index, as likely as its weight.
  int among(std::span<const double> weights) {
    double luck = 0;
    for (const double weight : weights) luck += weight;
    luck *= part();
    int index = 0;
    while (index + 1 < std::ssize(weights) && (luck -= weights[index]) >= 0) ++index;
    return index;
  }

 private:
  std::uint64_t count_;
};

}  // namespace crew
