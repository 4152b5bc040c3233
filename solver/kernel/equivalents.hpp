// Equivalent cards: those that no goal tells apart. The search puts off choosing among them; see
// position.hpp.
#pragma once

#include <tuple>

#include "goals.hpp"
#include "layout.hpp"

namespace crew {

// One suit of a position, reduced to what the future depends on.
struct SuitKey {
  std::uint16_t unplayed = 0, ghosts = 0;
};

class Equivalents {
 public:
  // `throw_rockets` makes rockets neutral too, for a game that need not know who wins with them.
  Equivalents(const Goals& goals, const Layout& layout, bool throw_rockets);

  // Cards of the same hand and suit that differ from this one in rank alone, and itself.
  Cards equals(int card) const { return equals_[card]; }
  // Colour cards that no goal notices, whichever trick they are thrown on.
  Cards neutral() const { return neutral_; }
  SuitKey reduce(int suit, Cards unplayed, Cards ghosts) const {
    const auto ranks = [suit](Cards cards) {
      return static_cast<unsigned>(cards >> 9 * suit & 0x1FF);
    };
    const unsigned state = (suit + 1) << 18 | ranks(ghosts) << 9 | ranks(unplayed);
    auto& [cached, key] = cache_[state * 0x9E3779B1u >> (32 - kCacheBits)];
    if (cached != state) std::tie(cached, key) = std::pair(state, work_out(suit, unplayed, ghosts));
    return key;
  }

 private:
  static constexpr int kCacheBits = 10;

  SuitKey work_out(int suit, Cards unplayed, Cards ghosts) const;

  mutable std::array<std::pair<unsigned, SuitKey>, 1 << kCacheBits> cache_{};
  std::array<Cards, kCards> equals_{};
  Cards neutral_;
};

}  // namespace crew
