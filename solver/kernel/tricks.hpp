// Lists the tricks that can be played next without losing at once.
#pragma once

#include "kinship.hpp"
#include "outlook.hpp"

namespace crew {

void list_tricks(const Brief& brief, const Layout& layout, const Position& position,
                 const Outlook& outlook, Kinship& kinship, std::vector<Trick>& tricks);

}  // namespace crew
