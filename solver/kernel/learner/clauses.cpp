#include "learner/clauses.hpp"

#include <bit>
#include <cassert>
#include <utility>

namespace crew {
namespace {

constexpr int kTicksPerNode = 6;  // so that a node takes about as long as one of the search
constexpr float kDecay = 0.9f;    // of every variable's activity, at each conflict
constexpr int kRestartUnit = 32, kForgetEvery = 1000;  // conflicts
constexpr int kRestartsInPhase = 8;
constexpr std::uint32_t kTight = 3;        // a clause of this glue or less is kept for good
constexpr std::uint32_t kUsed = 1u << 31;  // in the glue: it has caused a conflict lately

// 1, 1, 2, 1, 1, 2, 4, ... from index 1.
std::int64_t luby(std::uint64_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return static_cast<std::int64_t>(std::bit_floor(index));
}

}  // namespace

Clauses::Clauses() : store_(1), trail_(1) {
  shorts_.reserve(1 << 14);
  assign(fresh(), kDecided);
}

Lit Clauses::fresh() {
  const Lit lit{static_cast<std::uint32_t>(values_.size())};
  values_.push_back(kOpen);
  values_.push_back(kOpen);
  trail_.emplace_back();
  return lit;
}

void Clauses::add(Lit a, Lit b, Lit c) {
  if (holds(a) | holds(b) | holds(c) | (a == -b) | (a == -c) | (b == -c)) return;
  if (holds(-c) | (c == a) | (c == b)) c = kFalse;
  if (holds(-b) | (b == a)) b = std::exchange(c, kFalse);
  if (holds(-a)) a = std::exchange(b, std::exchange(c, kFalse));
  assert(watches_.empty());
  if (b != kFalse)
    shorts_.push_back({a, b, c});
  else if (a != kFalse)
    assign(a, kDecided);
  else
    refuted_ = true;
}

void Clauses::add(std::span<const Lit> clause) {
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
  if (learnt_.size() > 3) return void(keep(learnt_, 0));
  learnt_.resize(3);
  add(learnt_[0], learnt_[1], learnt_[2]);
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

void Clauses::index_shorts() {
  partners_.begin(values_.size()), pairs_.begin(values_.size());
  for (const auto [a, b, c] : shorts_)
    if (c == kFalse)
      partners_.count(a), partners_.count(b);
    else
      pairs_.count(a), pairs_.count(b), pairs_.count(c);
  partners_.make_room(), pairs_.make_room();
  for (const auto [a, b, c] : shorts_)
    if (c == kFalse)
      partners_.put(a, b), partners_.put(b, a);
    else
      pairs_.put(a, {b, c}), pairs_.put(b, {a, c}), pairs_.put(c, {a, b});
}

void Clauses::start() {
  index_shorts();
  variables_.resize(values_.size() / 2);
  watches_.resize(values_.size());
  stated_ = store_.size();
  for (Clause clause = 1; clause < stated_; clause += kHeader + store_[clause].code) watch(clause);
  activity_.resize(variables_.size());
  level_seen_.resize(variables_.size() + 1);
  // Until there are conflicts to go by, the earliest variables are decided first.
  for (std::uint32_t variable = 1; variable < variables_.size(); ++variable) {
    activity_[variable] = 1.0f / static_cast<float>(1000 + variable);
    raise(variable);
  }
  next_restart_ = kRestartUnit;
  next_forgetting_ = kForgetEvery;
  ticks_ += std::ssize(store_) / 2 + 2 * std::ssize(shorts_);
}

void Clauses::assign(Lit lit, Pair reason) {
  values_[lit.code] = kHolds;
  values_[lit.code ^ 1] = kFails;
  trail_[steps_++] = {lit, reason};
}

// False at a conflict. The short clauses go first: they are cheaper, and make better reasons.
bool Clauses::propagate() {
  const std::size_t first = propagated_;
  bool consistent = true;
  for (std::size_t next = first; consistent && propagated_ < steps_;) {
    const Lit fallen = -trail_[propagated_++].lit;
    consistent = follow_partners(next) && follow_pairs(fallen) && follow_watches(fallen);
  }
  for (std::size_t step = first; step < steps_; ++step) {
    Variable& variable = variables_[trail_[step].lit.variable()];
    variable.step = static_cast<std::int32_t>(step), variable.level = level();
  }
  return consistent;
}

bool Clauses::follow_partners(std::size_t& next) {
  const Value* const values = values_.data();
  while (next < steps_) {
    const Lit fallen = -trail_[next++].lit;
    for (const Lit partner : partners_.of(fallen)) {
      if (values[partner.code] == kHolds) continue;
      if (values[partner.code] == kFails) return conflict_ = {fallen, partner}, false;
      assign(partner, {fallen, kFalse});
    }
  }
  return true;
}

bool Clauses::follow_pairs(Lit fallen) {
  const Value* const values = values_.data();
  for (const auto [a, b] : pairs_.of(fallen)) {
    const int sum = values[a.code] + values[b.code];
    if (sum >= 0) continue;
    if (sum == 2 * kFails) return conflict_ = {fallen, a, b}, false;
    const bool first = values[a.code] == kOpen;
    assign(first ? a : b, {fallen, first ? b : a});
  }
  return true;
}

// A longer clause is looked at only when one of its first two literals turns false.
bool Clauses::follow_watches(Lit fallen) {
  const Value* const values = values_.data();
  auto& watches = watches_[fallen.code];
  ticks_ += 1 + (std::ssize(watches) >> 3);
  Watch *kept = watches.data(), *const end = kept + watches.size();
  for (Watch* next = kept; next != end;) {
    const Watch watch = *kept++ = *next++;
    if (values[watch.blocker.code] == kHolds) continue;
    const auto lits = literals(watch.clause);
    const Lit other{lits[0].code ^ lits[1].code ^ fallen.code};
    kept[-1].blocker = other;
    if (values[other.code] == kHolds) continue;
    lits[0] = other;
    lits[1] = fallen;
    auto open = lits.begin() + 2;
    while (open != lits.end() && values[open->code] == kFails) ++open;
    if (open != lits.end()) {
      std::swap(lits[1], *open);
      watches_[lits[1].code].push_back({other, watch.clause});
      --kept;
    } else if (values[other.code] == kOpen) {
      assign(other, {kTrue, {watch.clause}});
    } else {
      conflict_.assign(lits.begin(), lits.end());
      store_[watch.clause + 1].code |= kUsed;
      watches.resize(std::copy(next, end, kept) - watches.data());
      return false;
    }
  }
  watches.resize(kept - watches.data());
  return true;
}

// The false literals that made one true.
std::span<const Lit> Clauses::causes(const Step& step) {
  if (step.reason[0] != kTrue) return step.reason;
  return literals(step.reason[1].code).subspan(1);
}

// Resolves the conflict with its reasons until one literal of the last level is left.
void Clauses::learn() {
  learnt_.assign(1, kFalse);
  std::span<const Lit> lits = conflict_;
  for (std::size_t place = steps_, pending = 0;;) {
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
    while (!variables_[trail_[--place].lit.variable()].mark) continue;
    const Step& step = trail_[place];
    learnt_[0] = -step.lit;
    if (!--pending) break;
    if (step.reason[0] == kTrue) store_[step.reason[1].code + 1].code |= kUsed;
    lits = causes(step);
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
  assign(learnt_[0], {kTrue, {clause}});
}

// Whether a literal of the learnt clause is false because of its others.
bool Clauses::implied(Lit lit, int depth) {
  Variable& variable = variables_[lit.variable()];
  if (!variable.level) return true;
  if (depth && variable.mark) return variable.mark != kNotImplied;
  const Step& step = trail_[variable.step];
  if (step.reason == kDecided || level_seen_[variable.level] != conflicts_ || depth > 40)
    return false;
  const bool found =
      std::ranges::all_of(causes(step), [&](Lit cause) { return implied(cause, depth + 1); });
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
    for (const Step& step : std::span(trail_).first(longest_trail_))
      variables_[step.lit.variable()].best_phase = !(step.lit.code & 1);
  }
  for (std::size_t step = decisions_[to]; step < steps_; ++step) {
    const Lit lit = trail_[step].lit;
    values_[lit.code] = values_[lit.code ^ 1] = kOpen;
    Variable& variable = variables_[lit.variable()];
    variable.phase = !(lit.code & 1);
    if (variable.place < 0) raise(lit.variable());
  }
  steps_ = propagated_ = decisions_[to];
  decisions_.resize(to);
}

// False if every variable has a value. The most active one gets the value that it last had or,
// every other phase, the one that it had when most were assigned without a conflict.
bool Clauses::decide() {
  if (steps_ == variables_.size()) return false;
  std::uint32_t variable = most_active();
  while (values_[2 * variable]) variable = most_active();
  decisions_.push_back(steps_);
  const Variable& chosen = variables_[variable];
  const bool homing = restarts_ / kRestartsInPhase % 2;
  assign({2 * variable + !(homing ? chosen.best_phase : chosen.phase)}, kDecided);
  return true;
}

// Decisions that would be made again are kept.
void Clauses::restart() {
  int kept = 0;
  if (conflicts_ < next_forgetting_ && steps_ < variables_.size()) {
    while (values_[2 * heap_[0]]) most_active();
    while (kept < level() &&
           activity_[trail_[decisions_[kept]].lit.variable()] > activity_[heap_[0]])
      ++kept;
  }
  undo(kept);
  if (restarts_ % (2 * kRestartsInPhase) == 0) longest_trail_ = 0;
  next_restart_ = conflicts_ + kRestartUnit * luby(++restarts_ + 1);
  if (conflicts_ >= next_forgetting_) forget();
}

// Drops the learnt clauses that have had no part in a conflict since the last time.
void Clauses::forget() {
  next_forgetting_ = conflicts_ + kForgetEvery + 50 * ++forgettings_;
  for (auto& watches : watches_)
    std::erase_if(watches, [&](const Watch& watch) { return watch.clause >= stated_; });
  const std::vector<Lit> old(store_.begin() + stated_, store_.end());
  store_.resize(stated_);
  for (std::size_t place = 0; place < old.size(); place += kHeader + old[place].code) {
    const auto lits = std::span(old).subspan(place + kHeader, old[place].code);
    const std::uint32_t glue = old[place + 1].code & ~kUsed;
    const bool used = old[place + 1].code & kUsed;
    if (glue > kTight && !used) continue;
    if (met(lits)) continue;
    if (lits.size() > 3)
      watch(keep(lits, glue));
    else
      shorts_.push_back({lits[0], lits[1], lits.size() > 2 ? lits[2] : kFalse});
  }
  std::erase_if(shorts_, [&](const Short& lits) { return met(lits); });
  index_shorts();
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

std::vector<int> Clauses::dimacs() {
  assert(watches_.empty());
  std::vector<int> words;
  const auto write = [&](std::span<const Lit> clause) {
    words.push_back(static_cast<int>(clause.size()));
    for (const Lit lit : clause) words.push_back((lit.code & 1 ? -1 : 1) * int(lit.variable() + 1));
  };
  if (refuted_) write({&kFalse, 1});
  // So that a solution has every variable.
  const Lit last{static_cast<std::uint32_t>(values_.size() - 1)};
  write(std::array{last, -last});
  for (const Step& step : std::span(trail_).first(steps_)) write({&step.lit, 1});
  for (const Short& lits : shorts_)
    if (!met(lits)) write(std::span(lits).first(lits[2] == kFalse ? 2 : 3));
  for (Clause clause = 1; clause < store_.size(); clause += kHeader + store_[clause].code)
    if (!met(literals(clause))) write(literals(clause));
  return words;
}

bool Clauses::accept(Words solution) {
  if (watches_.empty()) start();
  undo(0);
  if (refuted_ || (refuted_ = !propagate())) return false;
  for (const std::int64_t word : solution) {
    if (!word || word < -std::ssize(variables_) || word > std::ssize(variables_)) return false;
    const Lit lit{static_cast<std::uint32_t>(2 * (std::abs(word) - 1) + (word < 0))};
    if (holds(lit)) continue;
    if (holds(-lit)) return false;
    decisions_.push_back(steps_);
    assign(lit, kDecided);
    if (!propagate()) return undo(0), false;
  }
  return steps_ == variables_.size();
}

Outcome Clauses::run(Effort& effort, std::int64_t limit) {
  if (watches_.empty()) start();
  while (!refuted_) {
    const bool consistent = propagate();
    effort.spend(Stage::kLearner, ticks_ / kTicksPerNode);
    ticks_ %= kTicksPerNode;
    if (!consistent) {
      if ((refuted_ = !level())) break;
      ++conflicts_;
      learn();
      step_ /= kDecay;
    } else if (effort.nodes() >= limit || effort.spent()) {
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
