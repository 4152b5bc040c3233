// What holds for every distress signal. The limits hardly depend on who holds the colour cards, and
// no rocket is passed.
#pragma once

#include "bounds/limits.hpp"
#include "problem/effort.hpp"

namespace crew {

class AnySignal {
 public:
  AnySignal(const Problem& problem, Settings settings, const Question& question, Effort& effort);

  // At the opening, with the duties given to some of the `owners`. None if that is lost.
  std::optional<Limits> limits(const Option& option, const Shares& shares,
                               std::vector<Seats>& owners);
  // False if it is lost whoever gets the `duties` that are still open.
  bool possible(const Option& option, const Shares& shares, std::vector<Seats> owners,
                std::span<const int> duties);

 private:
  const Problem& problem_;
  const Settings settings_;
  const bool passing_;
  Effort& effort_;
  bool applies_;
  Layout layout_;  // as dealt, with only those columns that no signal changes
  int steps_ = 0;
};

}  // namespace crew
