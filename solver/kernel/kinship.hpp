// Cards are kin if one hand holds them, they are of one suit, and no goal tells them apart.
// Only their order among the unplayed cards then matters, not their printed ranks.
#pragma once

#include "brief.hpp"
#include "layout.hpp"

namespace crew {

class Kinship {
 public:
  Kinship(const Brief& brief, const Layout& layout);

  // The cards that touch a lower kin: playing either leads to the same game.
  Cards duplicates(Cards unplayed) { return gather(unplayed, &Suit::duplicates); }
  // One set of cards for all those that hold the same sequence of kin in every suit.
  Cards canonical(Cards unplayed) { return gather(unplayed, &Suit::canonical); }

 private:
  struct Suit {
    std::uint16_t canonical, duplicates;
  };

  Cards gather(Cards unplayed, std::uint16_t Suit::*field) {
    Cards cards = 0;
    for (int suit = 0; suit < kSuits; ++suit) {
      const unsigned ranks = unplayed >> 9 * suit & 0x1FF;
      Suit& entry = memo_[suit][ranks];
      if (ranks && !entry.canonical) entry = work_out(suit, ranks);
      cards |= Cards{entry.*field} << 9 * suit;
    }
    return cards;
  }
  Suit work_out(int suit, unsigned ranks) const;

  std::array<Cards, kCards> kin_{};
  std::array<std::array<Suit, 512>, kSuits> memo_{};
};

}  // namespace crew
