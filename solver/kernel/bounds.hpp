// The bounds prove a position lost, or say what the next trick must avoid and how hard the rest
// looks. Only the proof must be right; the cost merely gives the move order.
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
  Bounds(const Goals& goals, const Layout& layout, bool loose)
      : board(goals, layout, loose), suits_(board) {}
  Bounds(const Bounds&) = delete;

  // False if the position is lost.
  bool may_be_won(const Position& position, Estimate& estimate);

  const Board board;

 private:
  SuitGames suits_;
  std::vector<Seats> owners_;
};

}  // namespace crew
