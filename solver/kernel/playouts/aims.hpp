// What the open goals ask of each seat now, as far as everybody at the table can tell.
//
// This is all that the habits know of a mission, so they serve every one. It only guides: the goals
// themselves say whether a game is won.
#pragma once

#include "playouts/needs.hpp"
#include "search/position.hpp"

namespace crew {

enum Urge { kMustNot = -2, kRatherNot, kEither, kRather, kMust };

struct Aim {
  Cards must = 0, wanted = 0, shunned = 0, barred = 0;  // to capture
  Cards win_with = 0, not_win_with = 0, no_lead = 0;
  int up = 0, down = 0;          // the strongest reasons to win the coming trick, and to lose it
  int tricks_short = 0;          // that it has yet to win
  int tricks_room = kMaxTricks;  // that it may yet win
  bool keen_later = false, shy_later = false;  // about the tricks after the coming one
  bool special_trick = false;                  // it needs one with certain cards

  Urge urge() const { return Urge(up == 2 ? 2 : down == 2 ? -2 : up - down); }
  void operator|=(const Aim& other);
};

struct Aims {
  Aims() = default;
  Aims(const Goals& goals, const Position& position);

  // Unless it is `firm`, the goal has another way.
  void add(const Goals& goals, const Position& position, const Objective& objective, bool firm);

  BySeat<Aim> of{};
  Needs needs;
  Cards kept = 0;   // needed in a later trick
  int missing = 0;  // how far the counts are from their bounds, in all

 private:
  void note(const Goals& goals, const Position& position, const Count& count, int lacking, int room,
            int spare, bool compared);
  void press(const Goals& goals, const Position& position, const Count& count, Urge urge);
  void press_filter(const Problem& problem, const Count& count, Urge urge, bool due);
};

}  // namespace crew
