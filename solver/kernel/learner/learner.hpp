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

  // An option to try, and what holds at the opening of every set-up with it.
  struct Candidate {
    int option;
    Limits limits;
  };
  Learner(const Problem& problem, const Question& question, std::span<const Candidate> candidates);

  // Counts the captured cards once more, trick by trick. That slows most questions, and decides
  // some of the hardest. Only before the first run.
  void count_by_tricks();
  Clauses& formula() { return f_; }
  // Once the formula is satisfied.
  void write(Win& win) const;

 private:
  void add_owners(const Question& question);
  void add_shares(const Option& option, Lit chosen);
  void add_duty(std::size_t duty);
  Lits add_ways(const Goal& goal, int seat, Lit guard);
  void add(Lit guard, const Objective& objective);
  void add_between(Lit guard, const Objective& objective);
  void add_one_trick(Lit guard, const Count& count);
  void add_limits(Lit guard, const Limits& limits);
  void add_hand_counts();
  Lits counted(const Count& count, int tricks);
  const Number& number(const Count& count, int tricks);
  const Number& tricks_won(int seat);
  Number captures(int taker, Cards cards, int seat);
  Lit seat_in(Seats seats, const BySeat<Lit>& lits);
  Lit passes(const Filter& filter, const OneTrick& trick);
  Lit sum_fits(const Filter& filter, const OneTrick& trick);

  const Problem& problem_;
  const Question& question_;
  Formula f_;
  Play play_;
  Lits chosen_;                      // by option
  std::vector<BySeat<Lit>> owners_;  // by duty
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
