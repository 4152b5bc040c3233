// Lists the tricks that can be played next without losing at once.
#pragma once

#include "bounds/bounds.hpp"

namespace crew {

// `stated` has the cards that must come next, if there are any.
template <Game>
void list_tricks(const Board& board, const Position& position, const Estimate& estimate,
                 std::span<const int> stated, std::vector<Trick>& tricks);

}  // namespace crew
