// Gates and counters. Each folds what is already known, so stated facts cost no variables.
#pragma once

#include <array>

#include "learner/clauses.hpp"
#include "problem/cards.hpp"

namespace crew {

using Lits = std::vector<Lit>;

// A number in unary: literal k says that it is more than k.
struct Number {
  Lits above;

  Lit at_least(int count) const {
    return count <= 0 ? kTrue : count > std::ssize(above) ? kFalse : above[count - 1];
  }
};

class Formula : public Clauses {
 public:
  using Clauses::add;
  void add(std::initializer_list<Lit> clause) {
    const auto at = [&](std::size_t i) { return i < clause.size() ? clause.begin()[i] : kFalse; };
    clause.size() > 3 ? add(std::span(clause)) : add(at(0), at(1), at(2));
  }
  // `head` or one of `rest`.
  void add(std::initializer_list<Lit> head, std::span<const Lit> rest);

  // These give a literal that is true exactly if the gate is.
  Lit any_of(std::span<const Lit> lits);
  Lit all_of(std::span<const Lit> lits);
  Lit either(Lit a, Lit b);
  Lit both(Lit a, Lit b) { return -either(-a, -b); }
  // `sure`, or else `maybe` and `more`. `sure` must imply `maybe`.
  Lit step(Lit sure, Lit maybe, Lit more);

  void at_most_one(std::span<const Lit> lits);
  void exactly_one(std::span<const Lit> lits);
  // Literals of which exactly one is true.
  Lits choice(std::size_t count);

  // The number, plus one if `more` is true, or plus another. It is not counted beyond `most`.
  Number plus(const Number& number, Lit more, int most = kCards);
  Number plus(const Number& a, const Number& b, int most = kCards);
  Number count(std::span<const Lit> lits);
  // These bind if `guard` is true.
  void between(Lit guard, std::span<const Lit> lits, int low, int high);
  void between(Lit guard, const Number& number, int low, int high);
  void ahead(Lit guard, const Number& more, const Number& less, int margin);

 private:
  Lits joined_, open_;
};

}  // namespace crew
