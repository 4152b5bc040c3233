// Conflict-driven clause learning, for formulas of a few thousand variables that are solved once.
// Nothing is simplified first: most are decided sooner than that would pay.
#pragma once

#include <numeric>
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

// A list for each literal, all in one block. Every item is counted before any is put in.
template <class T>
class ByLiteral {
 public:
  void begin(std::size_t literals) { first_.assign(literals + 1, 0); }
  void count(Lit lit) { ++first_[lit.code]; }
  void make_room() {
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    items_.resize(first_.back());
  }
  void put(Lit lit, T item) { items_[--first_[lit.code]] = item; }
  std::span<const T> of(Lit lit) const {
    return {items_.data() + first_[lit.code], items_.data() + first_[lit.code + 1]};
  }

 private:
  std::vector<std::uint32_t> first_;
  std::vector<T> items_;
};

class Clauses {
 public:
  Clauses();

  // These three only before the first run.
  Lit fresh();
  void add(Lit a, Lit b = kFalse, Lit c = kFalse);
  void add(std::span<const Lit> clause);

  // kWon if all can be satisfied. Goes on from the last run, until the effort reaches `limit`.
  Outcome run(Effort& effort, std::int64_t limit);
  // Before the first run, whether it is known to hold. After kWon, whether it does.
  bool holds(Lit lit) const { return values_[lit.code] == kHolds; }

  // As Solver::clauses and Solver::accept, in place of a run. Only a solution is accepted.
  std::vector<int> dimacs();
  bool accept(Words solution);

 private:
  // Not a char, through which the compiler would expect any other member to change.
  enum Value : std::int8_t { kFails = -1, kOpen, kHolds };
  // Nine in ten stated clauses have two or three literals. kFalse fills up those with two.
  using Short = std::array<Lit, 3>;
  using Pair = std::array<Lit, 2>;
  // A longer clause is its place in `store_`, where its length and its glue precede its literals.
  using Clause = std::uint32_t;
  static constexpr std::uint32_t kHeader = 2;

  // A literal that holds, and why: the others of a short clause, or kTrue and a longer clause.
  struct Step {
    Lit lit;
    Pair reason;
  };
  static constexpr Pair kDecided{kTrue, kTrue};
  struct Watch {
    Lit blocker;  // if it holds, the clause need not be looked at
    Clause clause;
  };
  enum Mark : std::uint8_t { kUnmarked, kSeen, kImplied, kNotImplied };
  struct Variable {
    std::int32_t step = 0, level = 0, place = -1;  // place: in the heap
    Mark mark = kUnmarked;
    bool phase = false, best_phase = false;
  };

  bool met(std::span<const Lit> clause) const {
    return std::ranges::any_of(clause, [&](Lit lit) { return holds(lit); });
  }
  void start();
  void index_shorts();
  std::span<Lit> literals(Clause clause) {
    return {&store_[clause + kHeader], store_[clause].code};
  }
  std::span<const Lit> causes(const Step& step);
  Clause keep(std::span<const Lit> clause, std::uint32_t glue);
  void watch(Clause clause);
  int level() const { return static_cast<int>(decisions_.size()); }
  void assign(Lit lit, Pair reason);
  bool propagate();
  bool follow_partners(std::size_t& next);
  bool follow_pairs(Lit fallen);
  bool follow_watches(Lit fallen);
  void learn();
  bool implied(Lit lit, int depth);
  void undo(int level);
  bool decide();
  void restart();
  void forget();
  void bump(std::uint32_t variable);
  void raise(std::uint32_t variable);
  std::uint32_t most_active();

  std::vector<Value> values_;  // by literal
  std::vector<Variable> variables_;
  std::vector<Short> shorts_;
  ByLiteral<Lit> partners_;  // must hold once the literal is false
  ByLiteral<Pair> pairs_;    // one of the two must
  std::vector<Lit> store_;
  std::size_t stated_ = 0;  // the learnt clauses begin here
  std::vector<std::vector<Watch>> watches_;

  std::vector<Step> trail_;             // the first `steps_` count, and one more may be written
  std::vector<std::size_t> decisions_;  // places in the trail
  std::size_t steps_ = 0, propagated_ = 0, longest_trail_ = 0;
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
