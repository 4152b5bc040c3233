#include "learner/formula.hpp"

namespace crew {

void Formula::add(std::initializer_list<Lit> head, std::span<const Lit> rest) {
  joined_.assign(head);
  joined_.insert(joined_.end(), rest.begin(), rest.end());
  add(joined_);
}

Lit Formula::any_of(std::span<const Lit> lits) {
  open_.clear();
  for (const Lit lit : lits) {
    if (holds(lit)) return kTrue;
    if (!holds(-lit)) open_.push_back(lit);
  }
  if (open_.size() < 2) return open_.empty() ? kFalse : open_[0];
  const Lit gate = fresh();
  for (const Lit lit : open_) add({gate, -lit});
  add({-gate}, open_);
  return gate;
}

Lit Formula::either(Lit a, Lit b) {
  if (holds(a) || holds(b)) return kTrue;
  if (holds(-a)) return holds(-b) ? kFalse : b;
  if (holds(-b)) return a;
  const Lit gate = fresh();
  add({gate, -a});
  add({gate, -b});
  add({-gate, a, b});
  return gate;
}

Lit Formula::all_of(std::span<const Lit> lits) {
  Lits negated;
  for (const Lit lit : lits) negated.push_back(-lit);
  return -any_of(negated);
}

Lit Formula::step(Lit sure, Lit maybe, Lit more) {
  if (holds(sure) || holds(-maybe) || holds(-more)) return sure;
  if (holds(more)) return maybe;
  if (holds(-sure)) return both(maybe, more);
  const Lit gate = fresh();
  add({gate, -sure});
  add({gate, -maybe, -more});
  add({-gate, maybe});
  add({-gate, sure, more});
  return gate;
}

void Formula::at_most_one(std::span<const Lit> lits) {
  for (std::size_t i = 1; i < lits.size(); ++i)
    for (const Lit earlier : lits.first(holds(-lits[i]) ? 0 : i)) add({-earlier, -lits[i]});
}

void Formula::exactly_one(std::span<const Lit> lits) {
  add(lits);
  at_most_one(lits);
}

Lits Formula::choice(std::size_t count) {
  if (count == 1) return {kTrue};
  Lits lits(count);
  for (Lit& lit : lits) lit = fresh();
  exactly_one(lits);
  return lits;
}

Number Formula::plus(const Number& number, Lit more, int most) {
  if (holds(-more)) return number;
  Number sum;
  sum.above.reserve(number.above.size() + 1);
  for (int k = 1; k <= std::min<int>(most, number.above.size() + 1); ++k)
    sum.above.push_back(step(number.at_least(k), number.at_least(k - 1), more));
  return sum;
}

Number Formula::plus(const Number& a, const Number& b, int most) {
  if (a.above.empty() || b.above.empty()) return a.above.empty() ? b : a;
  Number sum{Lits(std::min<std::size_t>(most, a.above.size() + b.above.size()))};
  for (Lit& lit : sum.above) lit = fresh();
  for (int i = 0; i <= std::ssize(a.above); ++i)
    for (int k = 0; k <= std::ssize(b.above) && i + k <= most; ++k) {
      add({-a.at_least(i), -b.at_least(k), sum.at_least(i + k)});
      add({a.at_least(i + 1), b.at_least(k + 1), -sum.at_least(i + k + 1)});
    }
  return sum;
}

Number Formula::count(std::span<const Lit> lits) {
  Number number;
  for (const Lit lit : lits) number = plus(number, lit);
  return number;
}

void Formula::between(Lit guard, std::span<const Lit> lits, int low, int high) {
  const int all = static_cast<int>(lits.size());
  if (low > std::min(high, all) || high < 0) return add({-guard});
  // The usual bounds need no counter.
  if (low == all || high == 0) {
    for (const Lit lit : lits) add({-guard, high ? lit : -lit});
  } else if (low <= 1 && (high >= all || high == 1)) {
    if (low == 1) add({-guard}, lits);
    for (int i = 0; high == 1 && i < all; ++i)
      for (const Lit earlier : lits.first(i)) add({-guard, -earlier, -lits[i]});
  } else {
    between(guard, count(lits), low, high);
  }
}

void Formula::between(Lit guard, const Number& number, int low, int high) {
  add({-guard, number.at_least(low)});
  add({-guard, -number.at_least(high + 1)});
}

void Formula::ahead(Lit guard, const Number& more, const Number& less, int margin) {
  for (int k = 0; k <= std::ssize(less.above); ++k)
    add({-guard, -less.at_least(k), more.at_least(k + margin)});
}

}  // namespace crew
