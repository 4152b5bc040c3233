// Can the duties be given out so that the seats' counts make an allowed share?
#pragma once

#include <span>

#include "problem/problem.hpp"

namespace crew {

class Shares {
 public:
  Shares(const Option& option, int seats);

  bool limited() const { return !room_.empty(); }
  // Exact. It also removes, from each duty's seats, some that no allocation gives it.
  bool narrow(std::span<Seats> owners) const;
  // The fewest tricks in which seats that have done `done` one-card duties could do the rest.
  int tricks_needed(const BySeat<int>& done) const;
  // One allocation, which must exist.
  void pick(std::span<Seats> owners, std::vector<int>& chosen) const;

 private:
  using BySeats = std::array<std::uint8_t, 1 << kMaxSeats>;
  std::vector<BySeats> room_;  // for each share: how many duties each set of seats takes
  int seats_;
};

}  // namespace crew
