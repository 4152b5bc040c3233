// Could a certain kind of trick ever come about? The answer rests on suit lengths and ranks, and
// errs only towards yes. docs/search.md gives the argument.
#pragma once

#include <algorithm>

#include "position.hpp"

namespace crew {

constexpr int kNever = 1 << 20;

struct Wish {
  int winner;
  int card = -1;              // must be in the trick
  Cards winning = kAllCards;  // the winner plays one of these
  Cards company = kAllCards;  // every other card is one of these
  Cards unbeaten = 0;         // only the winner may play one of these
  Cards frozen = 0;           // cannot be played before the trick
  int tricks = kMaxTricks;    // it must be one of the next so many
};

class Shape {
 public:
  Shape(const Board& board, const Position& position);

  // kNever, or else a guess at how far off the trick is; 0 if it could be the next.
  int distance(const Wish& wish);
  // How many of these `rockets` are certain to win a trick for `seat`.
  int sure_wins(int seat, Cards rockets) const;
  // The most cards of `suit` that `seat` can ever shed on other suits.
  int discards(int seat, int suit) const {
    return room_.discards[seat] - std::max(0, room_.rounds[suit] - length_[seat][suit]);
  }

  int seats;
  BySeat<Cards> hand{}, seen{};  // all of a seat's cards, and those that are face up
  BySeat<Cards> ghosts{};

 private:
  int distance(const Wish& wish, const BySeat<Cards>& usable, int suit, Cards winning);

  const Problem& problem_;
  const Settings settings_;
  const Equivalents& equivalents_;
  const BySeat<int>& credits_;
  Cards face_down_, face_up_;
  BySeat<std::array<int, kSuits>> length_;  // face-up cards

  // How often each suit can be led, and the most cards that each seat can shed meanwhile.
  struct Room {
    std::array<int, kSuits> rounds;
    BySeat<int> discards;
  };
  Room room_keeping(Cards frozen) const;
  Room room_;  // with no card frozen
};

}  // namespace crew
