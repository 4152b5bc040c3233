// Looks ahead from a position: proves it lost, or says what the next trick must avoid and how
// hard the rest looks. Only the proof must be right; the cost merely orders the moves.
#pragma once

#include "suits.hpp"

namespace crew {

struct Outlook {
  BySeat<Cards> barred{};  // the seat may never win a trick with one of these in it
  Seats next = 0;          // who may win the next trick
  int cost = 0;
};

class Lookout {
 public:
  explicit Lookout(const Game& game) : game_(game), suits_(game) {}

  // False if the position is lost.
  bool look_ahead(const Position& position, Outlook& outlook);

 private:
  const Game& game_;
  SuitGames suits_;
  std::vector<Seats> owners_;
};

}  // namespace crew
