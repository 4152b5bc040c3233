#include "equivalents.hpp"

#include <algorithm>

namespace crew {

Equivalents::Equivalents(const Goals& goals, const Layout& layout, bool throw_rockets)
    : neutral_(throw_rockets ? kAllCards : kAllCards & ~kRockets) {
  std::vector<Cards> sets = goals.named_sets();
  // A card in a column is one of a kind: it hides another, or is hidden.
  for (int i = 0; i < layout.later.column_count; ++i)
    sets.insert(sets.end(), {bit(layout.later.columns[i].top), bit(layout.later.columns[i].under)});
  std::erase_if(sets, [](Cards set) { return set == 0 || set == kAllCards; });
  for (Cards set : sets) neutral_ &= ~set;
  if (!goals.settings.uses(Rule::kCredits)) neutral_ = 0;
  for (Cards rest : layout.later.held)
    while (rest) {
      const int first = lowest(rest);
      Cards equals =
          goals.settings.uses(Rule::kGhosts) ? rest & suit_cards(suit_of(first)) : bit(first);
      if (!single(equals))
        for (Cards set : sets) equals &= has(set, first) ? set : ~set;
      for (int card : each(equals)) equals_[card] = equals;
      rest ^= equals;
    }
}

// Only the order of the cards matters, so each is replaced by its lowest equal that keeps the
// order. Equals with no other card between them form a block and are as good as each other. A
// block's ghosts serve only to raise equals from lower blocks, so any more than those are dropped.
SuitKey Equivalents::work_out(int suit, Cards unplayed, Cards ghosts) const {
  Cards rest = (unplayed | ghosts) & suit_cards(suit), taken = 0, real = 0, ghostly = 0;
  const auto stand_in = [&](Cards equals) {
    const int card = lowest(equals & ~taken);
    taken = below(card + 1);
    return bit(card);
  };
  while (rest) {
    const int first = lowest(rest);
    const Cards equals = equals_[first], others = rest & ~equals;
    const Cards block = rest & ((others & (0 - others)) - 1);
    rest ^= block;
    for (int i = size(block & unplayed); i > 0; --i) real |= stand_in(equals);
    if (block & ghosts)
      for (int i = std::min(size(block & ghosts), size(equals & unplayed & below(first))); i > 0;
           --i)
        ghostly |= stand_in(equals);
  }
  return {static_cast<std::uint16_t>(real >> 9 * suit),
          static_cast<std::uint16_t>(ghostly >> 9 * suit)};
}

}  // namespace crew
