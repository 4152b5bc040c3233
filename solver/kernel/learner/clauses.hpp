// Conflict-driven clause learning, for formulas of a few thousand variables that are solved once.
// Nothing is simplified first: most are decided sooner than that would pay.
#pragma once

#include <span>
#include <vector>

#include "problem/effort.hpp"

namespace crew {

// Twice a variable's number, plus one if it is negated. Variable 0 is always true.
struct Lit {
  std::uint32_t code = 1;

  constexpr Lit operator-() const { return {code ^ 1}; }
  constexpr std::uint32_t variable() const { return code >> 1; }
  bool operator==(const Lit&) const = default;
};
constexpr Lit kTrue{0}, kFalse{1};

class Clauses {
 public:
  Clauses();

  // These two only before the first run.
  Lit fresh();
  void add(std::span<const Lit> clause);

  // kWon if all can be satisfied. Goes on from the last run, until the effort reaches `limit`.
  Outcome run(Effort& effort, std::int64_t limit);
  // Before the first run, whether it is known to hold. After kWon, whether it does.
  bool holds(Lit lit) const { return values_[lit.code] > 0; }

 private:
  // A clause is its place in `store_`, where its length and its glue precede its literals.
  using Clause = std::uint32_t;
  static constexpr std::uint32_t kHeader = 2;
  // Why a literal holds: twice a clause, or twice the other literal of a pair plus one.
  using Reason = std::uint32_t;
  static constexpr Reason kDecided = 0;

  struct Watch {
    Lit blocker;  // if it holds, the clause need not be looked at
    Clause clause;
  };
  struct Variable {
    Reason reason = kDecided;
    std::int32_t level = 0, place = -1;  // place: in the heap
    std::uint8_t mark = 0;
    bool phase = false, best_phase = false;
  };

  void start();
  std::span<Lit> literals(Clause clause) {
    return {&store_[clause + kHeader], store_[clause].code};
  }
  std::span<const Lit> causes(Reason reason, Lit& spare);
  Clause keep(std::span<const Lit> clause, std::uint32_t glue);
  void watch(Clause clause);
  int level() const { return static_cast<int>(decisions_.size()); }
  void assign(Lit lit, Reason reason);
  bool propagate();
  void learn();
  bool implied(Lit lit, int depth);
  void undo(int level);
  bool decide();
  void restart();
  void forget();
  void bump(std::uint32_t variable);
  void raise(std::uint32_t variable);
  std::uint32_t most_active();

  std::vector<std::int8_t> values_;  // by literal: 1, -1, or 0 if it is open
  std::vector<Variable> variables_;
  std::vector<Lit> store_;
  std::size_t stated_ = 0;  // the learnt clauses begin here
  std::vector<std::pair<Lit, Lit>> pairs_;
  std::vector<std::uint32_t> first_partner_;  // by literal, into `partners_`
  std::vector<Lit> partners_;                 // must hold once the literal is false
  std::vector<std::vector<Watch>> watches_;

  std::vector<Lit> trail_;
  std::vector<std::size_t> decisions_;  // places in the trail
  std::size_t propagated_ = 0, longest_trail_ = 0;
  bool refuted_ = false;
  std::vector<Lit> conflict_, learnt_;
  std::vector<std::uint32_t> marked_;
  std::vector<std::int64_t> level_seen_;

  std::vector<float> activity_;
  std::vector<std::uint32_t> heap_;
  float step_ = 1;
  std::int64_t conflicts_ = 0, restarts_ = 0, next_restart_ = 0, forgettings_ = 0,
               next_forgetting_ = 0;
  std::int64_t ticks_ = 0;
};

}  // namespace crew
