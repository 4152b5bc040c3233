// Looks ahead from a position: proves it lost, or says what the next trick must avoid and how
// hard the rest looks. Only the proof must be right; the cost merely orders the moves.
#pragma once

#include "witness.hpp"

namespace crew {

struct Outlook {
  BySeat<Cards> barred{};  // the seat may never win a trick with one of these in it
  Seats next = 0;          // who may win the next trick
  int cost = 0;
};

// False if the position is lost. `owners` is scratch space.
bool look_ahead(const Game& game, const Position& position, Outlook& outlook,
                std::vector<Seats>& owners);

}  // namespace crew
