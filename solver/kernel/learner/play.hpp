// The rules of play as clauses: who holds which card after any signal, and what falls when.
#pragma once

#include "learner/formula.hpp"
#include "problem/problem.hpp"

namespace crew {

using ByCard = std::array<Lit, kCards>;  // false for a card that is not there

// The literals of the cards that are not known to be false.
Lits among(const ByCard& lits, Cards cards);

// What falls in one trick, who leads it and who wins it.
struct OneTrick {
  ByCard falls;
  BySeat<ByCard> plays;
  BySeat<std::array<Lit, kSuits>> plays_suit;
  std::array<Lit, kSuits> led;
  BySeat<Lit> leads, wins;
};

class Play {
 public:
  // The question must have no draw.
  Play(Formula& formula, const Problem& problem, const Question& question);

  // A trick of its own variables, which is the real one whose literal in `at` is true. What is
  // learnt about it holds whichever that is.
  OneTrick some_trick(std::span<const Lit> at);
  Lit holds(int seat, int card) const { return holds_[seat][card]; }
  Cards may_hold(int seat) const { return may_hold_[seat]; }
  Lit captured(int seat, int card);
  // Tells the tricks of some_trick() who captures their cards, once no more is asked.
  void link_captures();
  // Leaves fewer ways to play the cards of one hand and suit that no set tells apart.
  void order_equals(std::span<const Cards> sets);
  // The signal and the cards, once the formula is satisfied.
  void write(Win& win) const;

  std::vector<OneTrick> tricks;
  std::vector<ByCard> gone;  // by the number of tricks played

 private:
  // A card that does neither is a discard, or is left over.
  struct Role {
    Lit wins, beaten;
  };

  Role role(int seat, int card);
  void sort_equals(int seat, Cards equals);
  void pass_cards();
  Number first_length(int seat, int suit);
  OneTrick new_trick();
  void add_trick();
  void add_winner(const OneTrick& trick);
  ByCard face_down() const;
  void follow_suit(const OneTrick& trick, int seat, const ByCard& hidden);
  void count_rounds();
  void add_up_suits();
  void play_out_hands();

  Formula& f_;
  const Problem& problem_;
  const Question& question_;
  Lits steps_;
  ByCard passed_;
  BySeat<ByCard> holds_;
  BySeat<Cards> may_hold_{};
  int jarvis_ = -1;
  BySeat<std::array<Number, kSuits>> left_;  // of the cards that were face up at the start
  BySeat<std::array<Number, kSuits>> first_;
  BySeat<std::array<Lit, kSuits>> gives_;
  std::array<Number, kSuits> rounds_;
  std::array<BySeat<Lit>, kCards> captured_;
  std::vector<OneTrick> some_tricks_;
  Cards followed_ = 0;  // the cards that have those literals
};

}  // namespace crew
