// What one seat can tell about its choices. Nothing here reads another seat's hidden cards.
#pragma once

#include "playouts/attempt.hpp"
#include "playouts/choice.hpp"

namespace crew {

// For the seat that is to play.
void see_cards(const Attempt& attempt, Position& scratch, Choice& choice);
// For a seat that may show a card.
void see_shows(const Attempt& attempt, int seat, Choice& choice);
// For a seat that must pass a card, in the attempt's direction.
void see_passes(const Attempt& attempt, int seat, Choice& choice);

}  // namespace crew
