// Could a certain kind of trick ever come about? The answer rests on suit lengths and ranks, and
// errs only towards yes. docs/methods.md gives the argument.
#pragma once

#include <algorithm>

#include "search/position.hpp"

namespace crew {

constexpr int kNever = 1 << 20;
constexpr int kCardCost = 32;  // of a card or trick that is still to be won, however near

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
  // The most tricks that can still be led.
  int rounds() const { return all_rounds_; }
  // The most cards of `suit` that `seat` can ever shed on other suits.
  int discards(int seat, int suit) const {
    return discards_[seat] - std::max(0, rounds_[suit] - length_[suit][seat]);
  }

  int seats;
  BySeat<Cards> hand;
  Cards face_down, face_up, ghosts;

 private:
  // The card with which the best of these can win: itself, or a ghost.
  int best_of(Cards winning) const;
  int distance(const Wish& wish, Cards options, int suit, Seats elsewhere, int nearest);
  void keep_to_leads();
  void freeze(Cards frozen);

  const Board& board_;
  const Seats everybody_;
  const BySeat<int>& credits_;
  std::array<BySeat<int>, kSuits> length_;  // face-up cards
  // How often each suit can be led, and the most cards that each seat can shed meanwhile.
  std::array<int, kSuits> rounds_;
  BySeat<int> discards_;
  int all_rounds_ = 0;
  std::array<Seats, kSuits> leaders_;  // who may lead the suit
  // The same while the cards in `frozen_` are kept.
  Cards frozen_ = kAllCards + 1;
  std::array<int, kSuits> kept_rounds_;
  BySeat<int> kept_discards_;
};

}  // namespace crew
