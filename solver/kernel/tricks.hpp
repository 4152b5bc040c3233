// Lists the tricks that can be played next without losing at once.
#pragma once

#include "outlook.hpp"

namespace crew {

void list_tricks(const Game& game, const Position& position, const Outlook& outlook,
                 std::vector<Trick>& tricks);

}  // namespace crew
