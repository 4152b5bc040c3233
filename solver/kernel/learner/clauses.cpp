#include "learner/clauses.hpp"

#include <bit>
#include <cassert>
#include <utility>

namespace crew {
namespace {

constexpr int kTicksPerNode = 6;  // so that a node takes about as long as one of the search
constexpr float kDecay = 0.92f;   // of every variable's activity, at each conflict
constexpr int kRestartUnit = 32, kForgetEvery = 1000;  // conflicts
constexpr int kRestartsInPhase = 8;
constexpr std::uint32_t kTight = 3;        // a clause of this glue or less is kept for good
constexpr std::uint32_t kUsed = 1u << 31;  // in the glue: it has caused a conflict lately
enum Mark : std::uint8_t { kUnmarked, kSeen, kImplied, kNotImplied };

// 1, 1, 2, 1, 1, 2, 4, ... from index 1.
std::int64_t luby(std::uint64_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return static_cast<std::int64_t>(std::bit_floor(index));
}

}  // namespace

Clauses::Clauses() : store_(1) {
  store_.reserve(1 << 15);
  pairs_.reserve(1 << 13);
  assign(fresh(), kDecided);
}

Lit Clauses::fresh() {
  const Lit lit{static_cast<std::uint32_t>(values_.size())};
  values_.push_back(0);
  values_.push_back(0);
  variables_.emplace_back();
  return lit;
}

void Clauses::add(std::span<const Lit> clause) {
  assert(watches_.empty());
  learnt_.clear();
  for (const Lit lit : clause) {
    if (holds(lit)) return;
    if (holds(-lit)) continue;
    const auto same = std::ranges::find(learnt_, lit.variable(), &Lit::variable);
    if (same == learnt_.end())
      learnt_.push_back(lit);
    else if (*same != lit)
      return;
  }
  if (learnt_.empty())
    refuted_ = true;
  else if (learnt_.size() == 1)
    assign(learnt_[0], kDecided);
  else if (learnt_.size() == 2)
    pairs_.emplace_back(learnt_[0], learnt_[1]);
  else
    keep(learnt_, 0);
}

Clauses::Clause Clauses::keep(std::span<const Lit> clause, std::uint32_t glue) {
  const auto place = static_cast<Clause>(store_.size());
  store_.push_back({static_cast<std::uint32_t>(clause.size())});
  store_.push_back({glue});
  for (const Lit lit : clause) store_.push_back(lit);
  return place;
}

void Clauses::watch(Clause clause) {
  const auto lits = literals(clause);
  for (int side : {0, 1}) {
    auto& watches = watches_[lits[side].code];
    if (!watches.capacity()) watches.reserve(8);
    watches.push_back({lits[1 - side], clause});
  }
}

void Clauses::start() {
  first_partner_.assign(values_.size() + 1, 0);
  for (const auto& [a, b] : pairs_) ++first_partner_[a.code], ++first_partner_[b.code];
  for (std::size_t code = 1; code < first_partner_.size(); ++code)
    first_partner_[code] += first_partner_[code - 1];
  partners_.resize(2 * pairs_.size());
  for (const auto& [a, b] : pairs_) {
    partners_[--first_partner_[a.code]] = b;
    partners_[--first_partner_[b.code]] = a;
  }
  watches_.resize(values_.size());
  stated_ = store_.size();
  for (Clause clause = 1; clause < stated_; clause += kHeader + store_[clause].code) watch(clause);
  activity_.resize(variables_.size());
  level_seen_.resize(variables_.size() + 1);
  trail_.reserve(variables_.size());
  // Until there are conflicts to go by, the earliest variables are decided first.
  for (std::uint32_t variable = 1; variable < variables_.size(); ++variable) {
    activity_[variable] = 1.0f / static_cast<float>(1000 + variable);
    raise(variable);
  }
  next_restart_ = kRestartUnit;
  next_forgetting_ = kForgetEvery;
  ticks_ += std::ssize(store_) / 2 + std::ssize(partners_);
}

inline void Clauses::assign(Lit lit, Reason reason) {
  values_[lit.code] = 1;
  values_[lit.code ^ 1] = -1;
  Variable& variable = variables_[lit.variable()];
  variable.reason = reason;
  variable.level = level();
  trail_.push_back(lit);
}

// False at a conflict. A clause is looked at only when one of its first two literals turns false.
bool Clauses::propagate() {
  const std::int8_t* const values = values_.data();
  for (std::size_t paired = propagated_; propagated_ < trail_.size();) {
    // Pairs go first: they are cheaper, and make shorter reasons.
    while (paired < trail_.size()) {
      const Lit fallen = -trail_[paired++];
      for (auto i = first_partner_[fallen.code], end = first_partner_[fallen.code + 1]; i < end;
           ++i) {
        const Lit partner = partners_[i];
        if (values[partner.code] > 0) continue;
        if (values[partner.code] < 0) return conflict_ = {fallen, partner}, false;
        assign(partner, fallen.code << 1 | 1);
      }
    }
    const Lit fallen = -trail_[propagated_++];
    auto& watches = watches_[fallen.code];
    ticks_ += 1 + (std::ssize(watches) >> 3);
    Watch *kept = watches.data(), *const end = kept + watches.size();
    for (Watch* next = kept; next != end;) {
      const Watch watch = *kept++ = *next++;
      if (values[watch.blocker.code] > 0) continue;
      const auto lits = literals(watch.clause);
      const Lit other{lits[0].code ^ lits[1].code ^ fallen.code};
      kept[-1].blocker = other;
      if (values[other.code] > 0) continue;
      lits[0] = other;
      lits[1] = fallen;
      auto open = lits.begin() + 2;
      while (open != lits.end() && values[open->code] < 0) ++open;
      if (open != lits.end()) {
        std::swap(lits[1], *open);
        watches_[lits[1].code].push_back({other, watch.clause});
        --kept;
      } else if (values[other.code] == 0) {
        assign(other, watch.clause << 1);
      } else {
        conflict_.assign(lits.begin(), lits.end());
        store_[watch.clause + 1].code |= kUsed;
        watches.resize(std::copy(next, end, kept) - watches.data());
        return false;
      }
    }
    watches.resize(kept - watches.data());
  }
  return true;
}

// The false literals that made one true.
std::span<const Lit> Clauses::causes(Reason reason, Lit& spare) {
  if (reason & 1) return {&(spare = {reason >> 1}), 1};
  return literals(reason >> 1).subspan(1);
}

// Resolves the conflict with its reasons until one literal of the last level is left.
void Clauses::learn() {
  learnt_.assign(1, kFalse);
  std::span<const Lit> lits = conflict_;
  Lit spare;
  for (std::size_t place = trail_.size(), pending = 0;;) {
    for (const Lit lit : lits) {
      Variable& variable = variables_[lit.variable()];
      if (variable.mark || !variable.level) continue;
      variable.mark = kSeen;
      marked_.push_back(lit.variable());
      bump(lit.variable());
      if (variable.level == level())
        ++pending;
      else
        learnt_.push_back(lit), level_seen_[variable.level] = conflicts_;
    }
    while (!variables_[trail_[--place].variable()].mark) continue;
    learnt_[0] = -trail_[place];
    if (!--pending) break;
    const Reason reason = variables_[learnt_[0].variable()].reason;
    if (!(reason & 1)) store_[(reason >> 1) + 1].code |= kUsed;
    lits = causes(reason, spare);
  }
  learnt_.erase(
      std::remove_if(learnt_.begin() + 1, learnt_.end(), [&](Lit lit) { return implied(lit, 0); }),
      learnt_.end());
  ticks_ += std::ssize(marked_);
  for (const std::uint32_t variable : marked_) variables_[variable].mark = kUnmarked;
  marked_.clear();

  // The glue is the number of levels in the clause. The latest but one is watched.
  std::uint32_t glue = 1;
  int back = 0;
  for (Lit& lit : std::span(learnt_).subspan(1)) {
    const int at = variables_[lit.variable()].level;
    glue += std::exchange(level_seen_[at], 0) != 0;
    if (at > back) back = at, std::swap(lit, learnt_[1]);
  }
  undo(back);
  if (learnt_.size() == 1) return assign(learnt_[0], kDecided);
  const Clause clause = keep(learnt_, glue | kUsed);
  watch(clause);
  assign(learnt_[0], clause << 1);
}

// Whether a literal of the learnt clause is false because of its others.
bool Clauses::implied(Lit lit, int depth) {
  Variable& variable = variables_[lit.variable()];
  if (!variable.level) return true;
  if (depth && variable.mark) return variable.mark != kNotImplied;
  if (variable.reason == kDecided || level_seen_[variable.level] != conflicts_ || depth > 40)
    return false;
  Lit spare;
  const bool found = std::ranges::all_of(causes(variable.reason, spare),
                                         [&](Lit cause) { return implied(cause, depth + 1); });
  if (depth) {
    variable.mark = found ? kImplied : kNotImplied;
    marked_.push_back(lit.variable());
  }
  return found;
}

void Clauses::undo(int to) {
  if (to >= level()) return;
  if (decisions_.back() > longest_trail_) {
    longest_trail_ = decisions_.back();
    for (const Lit lit : std::span(trail_).first(longest_trail_))
      variables_[lit.variable()].best_phase = !(lit.code & 1);
  }
  for (const Lit lit : std::span(trail_).subspan(decisions_[to])) {
    values_[lit.code] = values_[lit.code ^ 1] = 0;
    Variable& variable = variables_[lit.variable()];
    variable.phase = !(lit.code & 1);
    if (variable.place < 0) raise(lit.variable());
  }
  trail_.resize(propagated_ = decisions_[to]);
  decisions_.resize(to);
}

// False if every variable has a value. The most active one gets the value that it last had or,
// every other phase, the one that it had when most were assigned without a conflict.
bool Clauses::decide() {
  if (trail_.size() == variables_.size()) return false;
  std::uint32_t variable = most_active();
  while (values_[2 * variable]) variable = most_active();
  decisions_.push_back(trail_.size());
  const Variable& chosen = variables_[variable];
  const bool homing = restarts_ / kRestartsInPhase % 2;
  assign({2 * variable + !(homing ? chosen.best_phase : chosen.phase)}, kDecided);
  return true;
}

void Clauses::restart() {
  undo(0);
  if (restarts_ % (2 * kRestartsInPhase) == 0) longest_trail_ = 0;
  next_restart_ = conflicts_ + kRestartUnit * luby(++restarts_ + 1);
  if (conflicts_ >= next_forgetting_) forget();
}

// Drops the learnt clauses that have had no part in a conflict since the last time.
void Clauses::forget() {
  next_forgetting_ = conflicts_ + kForgetEvery + 50 * ++forgettings_;
  for (auto& watches : watches_)
    std::erase_if(watches, [&](const Watch& watch) { return watch.clause >= stated_; });
  for (const Lit lit : trail_) variables_[lit.variable()].reason = kDecided;
  const std::vector<Lit> old(store_.begin() + stated_, store_.end());
  store_.resize(stated_);
  for (std::size_t place = 0; place < old.size(); place += kHeader + old[place].code) {
    const auto lits = std::span(old).subspan(place + kHeader, old[place].code);
    const std::uint32_t glue = old[place + 1].code & ~kUsed;
    const bool used = old[place + 1].code & kUsed;
    if (glue > kTight && !used) continue;
    if (std::ranges::any_of(lits, [&](Lit lit) { return holds(lit); })) continue;
    watch(keep(lits, glue));
  }
}

void Clauses::bump(std::uint32_t variable) {
  if ((activity_[variable] += step_) > 1e30f) {
    for (float& activity : activity_) activity = activity < 1 ? 0 : activity * 1e-30f;
    step_ *= 1e-30f;
  }
  if (variables_[variable].place >= 0) raise(variable);
}

// Puts a variable into the heap, or moves it up.
void Clauses::raise(std::uint32_t variable) {
  std::int32_t place = variables_[variable].place;
  if (place < 0) place = static_cast<std::int32_t>(heap_.size()), heap_.push_back(variable);
  for (; place && activity_[heap_[(place - 1) / 2]] < activity_[variable]; place = (place - 1) / 2)
    variables_[heap_[place] = heap_[(place - 1) / 2]].place = place;
  variables_[heap_[place] = variable].place = place;
}

// Takes it out of the heap.
std::uint32_t Clauses::most_active() {
  const std::uint32_t top = heap_[0], last = heap_.back();
  heap_.pop_back();
  const auto count = static_cast<std::int32_t>(heap_.size());
  std::int32_t place = 0;
  for (std::int32_t child; (child = 2 * place + 1) < count; place = child) {
    child += child + 1 < count && activity_[heap_[child + 1]] > activity_[heap_[child]];
    if (activity_[heap_[child]] <= activity_[last]) break;
    variables_[heap_[place] = heap_[child]].place = place;
  }
  if (count) variables_[heap_[place] = last].place = place;
  variables_[top].place = -1;
  ++ticks_;
  return top;
}

Outcome Clauses::run(Effort& effort, std::int64_t limit) {
  if (watches_.empty()) start();
  while (!refuted_) {
    const bool consistent = propagate();
    effort.nodes += ticks_ / kTicksPerNode;
    ticks_ %= kTicksPerNode;
    if (!consistent) {
      if ((refuted_ = !level())) break;
      ++conflicts_;
      learn();
      step_ /= kDecay;
    } else if (effort.nodes >= limit || effort.spent()) {
      return Outcome::kOpen;
    } else if (conflicts_ >= next_restart_) {
      restart();
    } else if (!decide()) {
      return Outcome::kWon;
    }
  }
  return Outcome::kLost;
}

}  // namespace crew
