// Looks ahead from a position: proves it lost, or says what the next trick must avoid and how
// hard the rest looks. Only the proof must be right; the cost merely orders the moves.
#pragma once

#include "one_suit.hpp"

namespace crew {

struct Estimate {
  BySeat<Cards> barred{};  // the seat may never win a trick with one of these in it
  Seats next = 0;          // who may win the next trick
  int cost = 0;
};

class Bounds {
 public:
  explicit Bounds(const Board& board) : board_(board), suits_(board) {}

  // False if the position is lost.
  bool may_be_won(const Position& position, Estimate& estimate);

 private:
  const Board& board_;
  SuitGames suits_;
  std::vector<Seats> owners_;
};

}  // namespace crew
