// Which cards the goals cannot tell apart. The search puts off choosing among them: see
// position.hpp.
#pragma once

#include "brief.hpp"
#include "layout.hpp"

namespace crew {

// One suit of a position, reduced to what the future depends on.
struct SuitKey {
  std::uint16_t unplayed = 0, ghosts = 0;
};

class Kinship {
 public:
  Kinship(const Brief& brief, const Layout& layout);

  // Cards of the same hand and suit that differ from this one in rank alone, and itself.
  Cards kin(int card) const { return kin_[card]; }
  // Colour cards that no goal notices, whichever trick they are thrown on.
  Cards neutral() const { return neutral_; }
  SuitKey reduce(int suit, Cards unplayed, Cards ghosts) const;

 private:
  std::array<Cards, kCards> kin_{};
  Cards neutral_;
};

}  // namespace crew
