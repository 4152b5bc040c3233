// Equivalent cards: those that no goal tells apart. The search puts off choosing among them; see
// position.hpp.
#pragma once

#include "problem/layout.hpp"
#include "search/goals.hpp"

namespace crew {

class Equivalents {
 public:
  Equivalents(const Goals& goals, const Layout& layout);

  // Cards of the same hand and suit that differ from this one in rank alone, and itself.
  Cards equals(int card) const { return equals_[card]; }
  // The cards that have an equal.
  Cards paired() const { return paired_; }
  // Cards that no goal notices, whichever trick they are thrown on.
  Cards unnamed() const { return unnamed_; }

 private:
  std::array<Cards, kCards> equals_{};
  Cards paired_ = 0, unnamed_ = kAllCards;
};

}  // namespace crew
