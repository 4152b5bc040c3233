// A real game, card by card, with what has become known about each hand.
#pragma once

#include "playouts/aims.hpp"

namespace crew {

enum Mark { kUnmarked, kHighest, kLowest, kOnly };

// The mission's limits on communication.
struct Talk {
  Seats seats = 0;
  TrickSet tricks = 0;
  int tokens = 0;
  bool once = true, marked = true;
};

// JARVIS's seat, or -1.
int dummy_of(const Hands& hands);

struct Attempt {
  Attempt() = default;
  Attempt(const Goals& goals, const Hands& hands, const Talk& talk);

  int seats() const { return goals->problem.seats; }
  int seat() const { return (position.leader + turn) % seats(); }
  // The cards that the seat holds face up.
  Cards hand(int seat) const { return hands.held[seat] & unplayed() & ~face_down; }
  Cards unplayed() const { return position.unplayed & ~table; }
  Cards legal() const;
  bool takes_lead(int card) const;
  // None, if the seat may not show a card now.
  Cards showable(int seat) const;
  Mark mark(int seat, int card) const;

  // As at the start of the trick. A replay seldom asks for them.
  const Aims& aims() const { return aims_ ? *aims_ : aims_.emplace(*goals, position); }

  // The distress signal, once `step` is set.
  void pass(const BySeat<int>& cards);
  void show(int seat, int card);
  void play(int card);
  // Mission 12's draw, after the first trick.
  void draw(const BySeat<int>& cards);
  // What comes of the trick if `card`, its last, is played.
  Outcome close(int card, Position& next) const;

  const Goals* goals = nullptr;
  Hands hands;
  Talk talk;
  int dummy = -1;
  Outcome outcome = Outcome::kOpen;

  int step = 0;            // of the signal
  BySeat<Cards> passed{};  // by the seat that knows where it went

  // These two are as at the start of the trick.
  Position position;
  Cards face_down = 0;

  Cards table = 0;
  int turn = 0, suit = 0, best = 0, winner = 0;  // the last three, once a card is led

  BySeat<Cards> sure{}, maybe{};  // what everybody knows of each hand
  Cards shown = 0;
  std::array<std::uint8_t, kCards> marks{};

 private:
  void forget_hands();
  void begin_trick();

  mutable std::optional<Aims> aims_;
  Position spare_;  // keeps its memory from trick to trick
};

}  // namespace crew
