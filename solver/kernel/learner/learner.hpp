// A whole question as one formula, with the signal, the option and the owners among its variables.
// What a conflict teaches holds for every position and set-up that would fail for the same reason.
#pragma once

#include <map>

#include "bounds/limits.hpp"
#include "learner/play.hpp"

namespace crew {

class Learner {
 public:
  static bool can_answer(const Problem& problem, const Question& question);

  // Only these options are tried. The limits must hold for all of them; without any, all are lost.
  Learner(const Problem& problem, const Question& question, std::span<const int> options,
          const std::optional<Limits>& limits);

  Clauses& formula() { return f_; }
  // Once the formula is satisfied.
  void write(Win& win) const;

 private:
  void add_owners(const Question& question);
  void add_shares(const Option& option, Lit chosen);
  void add_goal(const Goal& goal, const BySeat<Lit>& owns, Lit binds);
  void add(Lit guard, const Objective& objective);
  void add_between(Lit guard, const Objective& objective);
  void add_one_trick(Lit guard, const Count& count);
  void add_limits(const Limits& limits);
  void add_hand_counts();
  Lits counted(const Count& count, int tricks);
  const Number& number(const Count& count, int tricks);
  const Number& tricks_won(int seat);
  Number captures(int taker, Cards cards, int seat);
  Lit seat_in(Seats seats, const BySeat<Lit>& lits);
  Lit passes(const Filter& filter, const OneTrick& trick);
  Lit sum_fits(const Filter& filter, const OneTrick& trick);

  const Problem& problem_;
  Formula f_;
  Play play_;
  std::vector<std::pair<const Option*, Lit>> options_;
  std::vector<BySeat<Lit>> owners_;  // by duty
  bool counts_ = false;
  std::vector<Cards> named_;
  std::map<std::pair<int, int>, Lit> passes_;               // by filter and trick
  std::map<std::pair<Count, int>, Number> numbers_;         // by count and tricks played
  std::map<std::tuple<int, int, Cards>, Number> captures_;  // by taker, holder and cards of a suit

  // Where a way asks for one trick of some kind. The ways of a goal share these.
  struct Witness {
    Lits at;
    OneTrick trick;
    std::map<int, Lit> passes;  // by filter
  };
  std::vector<Witness> witnesses_;
  std::size_t witnesses_used_ = 0;  // by the way in hand
};

}  // namespace crew
