// Can one suit's task cards all reach their owners? The suit is played out by itself. The other
// suits supply only an allowance of discards, anybody may lead, and a seat with a rocket may trump
// as often as it likes. Every real line is a line of this small game, so a loss here is real.
#pragma once

#include "bounds/suit_lengths.hpp"

namespace crew {

class SuitGames {
 public:
  explicit SuitGames(const Board& board);

  bool winnable(int suit, const Position& position, Shape& shape);

 private:
  using Allowance = std::uint32_t;  // four bits a seat

  bool win(Cards cards, Allowance allowance);
  bool win_by_discard(Cards cards, Allowance allowance);
  bool follow(int seat, int winner, int rank, Cards before, Cards played, Allowance allowance);

  const Board& board_;
  const Goals& goals_;
  // What stays the same throughout one suit's game.
  Cards suit_ = 0, ghosts_ = 0, face_down_ = 0;
  Seats trumpers_ = 0;
  std::uint64_t setting_ = 0;
  std::vector<std::uint64_t> known_;  // a cache of keys, each with its answer in the lowest bit
};

}  // namespace crew
