// The bounds prove a position lost, or say what the next trick must avoid and how hard the rest
// looks. Only the proof must be right; the cost merely gives the move order.
#pragma once

#include "bounds/limits.hpp"
#include "bounds/one_suit.hpp"

namespace crew {

struct Estimate {
  BySeat<Cards> barred{};  // the seat may never win a trick with one of these in it
  Seats next = 0;          // who may win the next trick
  int cost = 0;
  Rule refuted_by{};  // if the position is lost
};

class Bounds {
 public:
  Bounds(const Goals& goals, const Layout& layout)
      : board(goals, layout), suits_(board), orders_(goals) {}
  Bounds(const Bounds&) = delete;

  // False if the position is lost, whoever leads.
  bool may_be_won(Position& position, Game game, Estimate& estimate);
  // Whether an estimate can rule out more than the goals do.
  bool narrows() const { return board.goals.open || limited(); }
  // All of an estimate but its cost, for a position that may be won.
  void narrow(Position& position, Game game, Estimate& estimate);

  // That the orders of winners took when they were last tried.
  int steps() const { return orders_.steps(); }

  const Board board;

 private:
  // Whether the goals ask more than that certain seats win certain cards.
  bool limited() const {
    return board.goals.counting() || board.goals.guarded & ~board.goals.needed;
  }

  SuitGames suits_;
  WinnerOrders orders_;
  std::vector<Seats> owners_;
};

}  // namespace crew
