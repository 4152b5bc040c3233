// One seat's rough idea of the other hands: each unseen card is taken to lie with a seat by that
// seat's room for it, apart from the other cards.
#pragma once

#include "playouts/attempt.hpp"

namespace crew {

class Guess {
 public:
  Guess(const Attempt& attempt, int me) {
    const Cards unplayed = unseen = attempt.unplayed();
    const int seats = attempt.seats(), commander = attempt.goals->problem.leader;
    const int neighbour = (me + attempt.step + seats) % seats;
    for (int s = 0; s < seats; ++s) {
      // The commander plays for JARVIS.
      const bool open = s == me || (me == attempt.dummy && s == commander);
      const Cards known = attempt.sure[s] | (s == neighbour ? attempt.passed[me] : 0);
      sure[s] = open ? attempt.hand(s) : known & unplayed;
      unseen &= ~sure[s];
    }
    BySeat<int> room{};
    for (int s = 0; s < seats; ++s) {
      room[s] = size(attempt.hands.held[s] & unplayed) - size(sure[s]);
      maybe[s] = room[s] > 0 ? attempt.maybe[s] & unseen : 0;
    }
    for (int suit = 0; suit < kSuits; ++suit) {
      int total = 0;
      for (int s = 0; s < seats; ++s) total += maybe[s] & suit_cards(suit) ? room[s] : 0;
      const float step = total ? static_cast<float>(kSteps) / total : 0;
      for (int s = 0; s < seats; ++s)
        steps_[s][suit] = std::clamp(static_cast<int>(room[s] * step + 0.5f), 0, kSteps);
    }
    if (attempt.dummy >= 0) maybe[attempt.dummy] = 0;  // it cannot play those yet
  }

  // The chance that the seat has none of these cards of the suit.
  float lacks(int seat, int suit, Cards cards = kAllCards) const {
    cards &= suit_cards(suit);
    return sure[seat] & cards ? 0 : kMissing[steps_[seat][suit]][size(maybe[seat] & cards)];
  }
  float can_beat(int seat, int suit, int best) const {
    const Cards higher = ~below(best + 1);
    const float trumps = suit == kRocket ? 0 : 1 - lacks(seat, kRocket, higher);
    return 1 - lacks(seat, suit, higher) + lacks(seat, suit) * trumps;
  }
  float can_duck(int seat, int suit, int best) const {
    return 1 - lacks(seat, suit, below(best)) + lacks(seat, suit);
  }

  BySeat<Cards> sure{}, maybe{};
  Cards unseen;

 private:
  static constexpr int kSteps = 16;
  // By a chance in steps, that of missing with each of so many cards.
  static constexpr auto kMissing = [] {
    std::array<std::array<float, 10>, kSteps + 1> table{};
    for (int step = 0; step <= kSteps; ++step)
      for (int cards = 0; cards < 10; ++cards)
        table[step][cards] = cards ? table[step][cards - 1] * (kSteps - step) / kSteps : 1;
    return table;
  }();

  BySeat<std::array<int, kSuits>> steps_;
};

}  // namespace crew
