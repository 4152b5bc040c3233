#include "kinship.hpp"

namespace crew {

Kinship::Kinship(const Brief& brief, const Layout& layout) {
  std::vector<Cards> sets = brief.named_sets();
  // A card in a column is one of a kind: it hides another, or is hidden.
  for (int i = 0; i < layout.later.column_count; ++i)
    sets.insert(sets.end(), {bit(layout.later.columns[i].top), bit(layout.later.columns[i].under)});
  for (Cards hand : layout.later.held)
    for (int card : each(hand)) {
      Cards kin = hand & suit_cards(suit_of(card));
      for (Cards set : sets) kin &= has(set, card) ? set : ~set;
      kin_[card] = kin;
    }
}

Kinship::Suit Kinship::work_out(int suit, unsigned ranks) const {
  Cards canonical = 0, duplicates = 0, taken = 0;
  int previous = -1;
  for (int card : each(Cards{ranks} << 9 * suit)) {
    // The lowest kin above the last one chosen. There is one, since the card itself will do.
    const int stand_in = lowest(kin_[card] & ~taken);
    canonical |= bit(stand_in);
    taken = below(stand_in + 1);
    if (previous >= 0 && has(kin_[card], previous)) duplicates |= bit(card);
    previous = card;
  }
  return {static_cast<std::uint16_t>(canonical >> 9 * suit),
          static_cast<std::uint16_t>(duplicates >> 9 * suit)};
}

}  // namespace crew
