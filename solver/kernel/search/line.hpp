// Turns booked tricks into real cards, by making the choices that the search put off.
#pragma once

#include "search/position.hpp"

namespace crew {

class Line {
 public:
  Line(const Board& board, std::vector<int>& cards) : board_(board), cards_(cards) {
    cards.clear();
  }

  void add(const Position& before, const Trick& trick, const Position& after);
  void finish(const Position& last);

 private:
  void settle(Cards thrown);

  const Board& board_;
  std::vector<int>& cards_;
  std::array<std::size_t, kCards + 1> place_{};  // by card: where it stands in the line
  BySeat<std::uint64_t> throws_{};               // the places that still lack a card
};

}  // namespace crew
