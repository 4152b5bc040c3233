// A choice as the habits see it: for each alternative, the cues that hold.
#pragma once

#include <algorithm>
#include <cassert>

#include "crew/playouts.hpp"
#include "problem/cards.hpp"

namespace crew {

// One of `range` cases. A product tells every pair of cases apart.
struct Case {
  int value, range;
  constexpr Case operator*(Case other) const {
    return {value * other.range + other.value, range * other.range};
  }
};

constexpr Case is(bool holds) { return {holds, 2}; }
constexpr Case up_to(int most, int count) { return {std::clamp(count, 0, most), most + 1}; }
// Never, always, and four steps between.
constexpr Case likely(float chance) {
  return {
      (chance > 0.001f) + (chance > 0.3f) + (chance > 0.6f) + (chance > 0.85f) + (chance > 0.999f),
      6};
}

// Cues are numbered in the order in which they are asked, so any change needs new habits.
class Cues {
 public:
  // The cues of an alternative are numbered after those that all share.
  void restart(int first = 0) { count_ = 0, next_ = first; }
  int next() const { return next_; }
  std::span<const std::uint16_t> held() const { return std::span(held_).first(count_); }

  void add(Case one) {
    note(one.value, true);
    next_ += one.range;
  }
  // A cue for each flag that is set.
  template <class... Flags>
  void flags(Flags... flags) {
    ((note(0, static_cast<bool>(flags)), ++next_), ...);
  }
  // A cue for each member of the set. Each must be one of `range` cases.
  template <class Describe>
  void for_each(Cards set, int range, Describe describe) {
    for (int member : each(set)) {
      const Case one = describe(member);
      assert(one.range == range);
      note(one.value, true);
    }
    next_ += range;
  }

 private:
  static constexpr int kMost = 95;

  void note(int offset, bool holds) {
    assert(next_ + offset < Habits::kCues);
    held_[count_] = static_cast<std::uint16_t>(next_ + offset);
    count_ += holds && count_ < kMost;
  }

  std::array<std::uint16_t, kMost + 1> held_;
  int count_ = 0, next_ = 0;
};

struct Choice {
  enum Kind { kLead, kFollow, kDiscard, kShow, kTake };
  static constexpr int kNothing = -1;  // to show no card, or to take no duty

  struct Alternative {
    int move;  // a card or a duty
    float chance;
    Cues cues;
  };

  void restart(Kind of) {
    kind = of;
    shared.restart();
    alternatives.clear();
  }
  // After the shared cues.
  Cues& offer(int move) {
    Alternative& added = alternatives.emplace_back();
    added.move = move;
    added.cues.restart(shared.next());
    return added.cues;
  }

  Kind kind = kLead;
  Cues shared;
  std::vector<Alternative> alternatives;
};

// Adds the rows of the cues to `units`.
inline void add_rows(const Habits& habits, int kind, const Cues& cues, Habits::Row& units) {
  Habits::Row sum = units;  // a local, so that it stays in registers
  for (int cue : cues.held()) {
    const Habits::Row& row = habits.row(kind, cue);
    for (int unit = 0; unit < Habits::kUnits; ++unit) sum[unit] += row[unit];
  }
  units = sum;
}

}  // namespace crew
