// Lists the tricks that can be played next without losing at once.
#pragma once

#include "bounds.hpp"

namespace crew {

void list_tricks(const Board& board, const Position& position, const Estimate& estimate,
                 std::vector<Trick>& tricks);

}  // namespace crew
