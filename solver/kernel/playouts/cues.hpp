// The cues: the facts by which the habits tell the alternatives of a choice apart.
#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <string_view>

#include "problem/cards.hpp"

namespace crew {

struct Family {
  std::string_view name;
  int cases;
};

// Habits are stored with a hash of this table. So give a family a new name with a new meaning.
// clang-format off
inline constexpr Family kFamilies[] = {
    // The table and my hand
    {"stage", 6}, {"seats", 15}, {"tricks-left", 11}, {"urge", 5}, {"tasks-mine", 4},
    {"tasks-theirs", 6}, {"rockets", 4}, {"holds-theirs", 3}, {"aim", 15}, {"tops", 5},
    {"exits", 5}, {"voids", 4}, {"short-strong", 30}, {"room-strong", 30}, {"neighbour", 120},
    {"need", 512}, {"need-spare", 140}, {"need-keys", 256}, {"need-seat", 140},
    {"winner-urge", 5}, {"winner-ready", 3}, {"tasks-on-table", 3}, {"winner", 13},
    // A card in its suit
    {"rank", 13}, {"out-above", 6}, {"out-below", 6}, {"mine-around", 16}, {"suit-out", 32},
    {"best-left", 5}, {"worst-left", 4}, {"suit-voids", 12}, {"card", 16}, {"suit-task", 64},
    {"suit-task-owner", 32}, {"suit-task-cover", 16}, {"suit-shown", 64}, {"suit-shower", 144},
    {"card-theirs", 6}, {"key", 128}, {"suit-keys", 252}, {"suit-key-cover", 224},
    // What would become of the trick
    {"holds", 48}, {"rescue", 6}, {"gives-task", 48}, {"table-task", 24}, {"trick", 8},
    {"later-tasks", 64}, {"later-holds", 32}, {"later-urge", 80}, {"gain", 896},
    {"gain-if-followed", 128}, {"closing", 2},
    // Showing and passing
    {"show-trick", 5}, {"show-turn", 5}, {"talk", 3}, {"silence", 1}, {"mark", 4},
    {"pass-to", 5}, {"pass", 9},
    // Taking a duty
    {"pick-seat", 15}, {"duties-left", 8}, {"duties-taken", 3}, {"pick-rockets", 5},
    {"pick-highs", 6}, {"pick-lows", 7}, {"pick-suits", 5}, {"pick-urge", 5}, {"pick-aim", 6},
    {"pick-open", 14}, {"no-duty", 1}, {"musts", 6}, {"must-rank", 26}, {"must-over", 48},
    {"must-length", 72}, {"must-above", 18}, {"must-beside", 54}, {"must-order", 32},
    {"duty", 512}, {"duty-rockets", 160}, {"duty-highs", 160}, {"duty-lows", 160},
    {"duty-keys", 160}, {"duty-key-highs", 128}, {"duty-key-lows", 128}, {"duty-key-length", 160},
    {"duty-key-ranks", 90}, {"duty-beside", 784}, {"duty-urge", 5}, {"duty-short", 7},
    {"duty-room", 6}, {"duty-aim", 8},
};
// clang-format on

// A family by its name, which is looked up as the kernel is compiled.
struct Name {
  consteval Name(const char* name) {
    const Family* family = kFamilies;
    while (family->name != name) first += family++->cases;
    cases = family->cases;
  }
  int first = 0, cases = 0;
};

constexpr int kCues = [] {
  int count = 0;
  for (const Family& family : kFamilies) count += family.cases;
  return count;
}();

// One of `range` cases. A product tells every pair of cases apart.
struct Case {
  int value, range;
  constexpr Case operator*(Case other) const {
    return {value * other.range + other.value, range * other.range};
  }
};

constexpr Case is(bool holds) { return {holds, 2}; }
constexpr Case up_to(int most, int count) { return {std::clamp(count, 0, most), most + 1}; }

class Cues {
 public:
  void clear() { count_ = 0; }
  std::span<const std::uint16_t> held() const { return std::span(held_).first(count_); }

  void add(Name name, Case one) {
    assert(one.range == name.cases && 0 <= one.value && one.value < one.range);
    note(name.first + one.value, true);
  }
  // A cue for each flag that is set.
  template <class... Flags>
  void flags(Name name, Flags... flags) {
    assert(sizeof...(flags) == name.cases);
    (note(name.first++, static_cast<bool>(flags)), ...);
  }

 private:
  // Any more are dropped, which also keeps a sum of weights within 16 bits.
  static constexpr int kMost = 111;

  void note(int cue, bool holds) {
    held_[count_] = static_cast<std::uint16_t>(cue);
    count_ += holds && count_ < kMost;
  }

  std::array<std::uint16_t, kMost + 1> held_;
  int count_ = 0;
};

}  // namespace crew
