// A game between two tricks, and how a trick changes it.
#pragma once

#include "brief.hpp"
#include "layout.hpp"

namespace crew {

struct Trick {
  Cards cards;
  BySeat<std::uint8_t> order;  // from the leader on
  std::uint8_t winner, best;
  int score;  // for move ordering: lower is tried first
};

struct Position {
  Cards unplayed = 0;
  int trick = 0, leader = 0;
  BySeat<Cards> captured{};
  BySeat<TrickSet> won{}, led{};
  std::vector<TrickSet> passed;      // by filter
  std::vector<std::uint64_t> alive;  // by choice: the ways that have not failed
  std::uint64_t progress = 0;        // a hash of every count that the future depends on
};

// A count so far, and the least and most that the remaining tricks add to it.
struct Tally {
  int now, least, most;
};

Position opening(const Brief& brief);
void advance(const Brief& brief, const Position& from, const Trick& trick, Position& to);
Tally tally(const Brief& brief, const Position& position, const Count& count);
// Judges the tricks played so far, and updates `alive` and `progress`.
Outcome judge(const Brief& brief, Position& position);
// For each duty, the seats that may still own it, as far as the tricks played tell.
void current_owners(const Brief& brief, const Position& position, std::vector<Seats>& owners);

inline TrickSet future(const Problem& problem, const Position& position) {
  return (1u << problem.tricks) - (1u << position.trick);
}

inline Outcome within(const Objective& between, Tally t) {
  if (t.now + t.least > between.high || t.now + t.most < between.low) return Outcome::kLost;
  const bool met = t.now >= between.low && t.now + t.most <= between.high;
  return met ? Outcome::kWon : Outcome::kOpen;
}

}  // namespace crew
