// Turns booked tricks into real cards, by making the choices that the search put off.
#pragma once

#include "position.hpp"

namespace crew {

class Line {
 public:
  explicit Line(const Board& board) : board_(board) {}

  void add(const Position& before, const Trick& trick, const Position& after);
  std::vector<int> finish(const Position& last);

 private:
  void settle(Cards thrown);

  const Board& board_;
  std::vector<int> cards_;
  std::array<std::size_t, kCards + 1> place_{};  // by card: where it stands in the line
  BySeat<std::vector<std::size_t>> throws_;      // places that still lack a card, earliest first
};

}  // namespace crew
