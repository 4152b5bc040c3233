#include "search/line.hpp"

#include <algorithm>

namespace crew {

void Line::add(const Position& before, const Trick& trick, const Position& after) {
  const int seats = board_.goals.problem.seats;
  for (int turn = 0; turn < seats; ++turn) {
    const int seat = (before.leader + turn) % seats;
    int card = lowest((trick.cards & board_.layout.at(before.trick).held[seat]) | bit(kThrown));
    if (card == kThrown) throws_[seat] |= bit(static_cast<int>(cards_.size()));
    if (card == trick.best && card != trick.rank) {
      // The ghost wins here, and its stand-in goes back to the trick that the ghost lost.
      cards_[place_[card] = place_[trick.rank]] = card;
      card = trick.rank;
    }
    place_[card] = cards_.size();
    cards_.push_back(card);
  }
  // Cards paid for this trick come first, so that they land in earlier ones.
  settle(trick.paid);
  settle(before.unplayed & ~after.unplayed & ~trick.cards & ~trick.paid);
}

void Line::finish(const Position& last) {
  settle(last.unplayed & board_.neutral(kExact));
  assert(std::ranges::count(cards_, kThrown) == 0);
}

void Line::settle(Cards thrown) {
  for (int seat = 0; seat < board_.goals.problem.seats; ++seat) {
    auto& places = throws_[seat];
    for (int card : each(thrown & board_.layout.later.held[seat])) {
      if (!places) break;
      cards_[lowest(places)] = card;
      places &= places - 1;
    }
  }
}

}  // namespace crew
