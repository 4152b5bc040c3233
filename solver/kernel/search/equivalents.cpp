#include "search/equivalents.hpp"

#include <algorithm>

namespace crew {

Equivalents::Equivalents(const Goals& goals, const Layout& layout) {
  std::vector<Cards> sets = goals.named_sets();
  // A card in a column is one of a kind: it hides another, or is hidden.
  for (int i = 0; i < layout.later.column_count; ++i)
    sets.insert(sets.end(), {bit(layout.later.columns[i].top), bit(layout.later.columns[i].under)});
  std::erase_if(sets, [](Cards set) { return set == 0 || set == kAllCards; });
  for (Cards set : sets) unnamed_ &= ~set;
  if (!goals.settings.uses(Rule::kCredits)) unnamed_ = 0;
  for (Cards rest : layout.later.held)
    while (rest) {
      const int first = lowest(rest);
      Cards equals =
          goals.settings.uses(Rule::kGhosts) ? rest & suit_cards(suit_of(first)) : bit(first);
      if (!single(equals))
        for (Cards set : sets) equals &= has(set, first) ? set : ~set;
      for (int card : each(equals)) equals_[card] = equals;
      if (!single(equals)) paired_ |= equals;
      rest ^= equals;
    }
}

}  // namespace crew
