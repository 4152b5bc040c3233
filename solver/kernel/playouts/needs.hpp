// The counts that are still open, each with how far it is from its bounds.
#pragma once

#include "playouts/cues.hpp"
#include "problem/problem.hpp"

namespace crew {

struct Need {
  // clang-format off
  enum Form {
    kNamed, kRanks, kColours, kTrumps,  // cards captured
    kTricks, kSomeTricks,
    kWinWith, kWinOver, kTrumpOver,                     // tricks won with certain cards
    kOnly, kHighSum, kLowSum, kMidSum, kLevel, kHolding,  // tricks of certain cards
    kLead, kForms
  };
  // clang-format on

  Need() = default;
  // It asks nothing yet.
  Need(const Problem& problem, const Count& count, Cards unplayed);

  bool captures() const { return form <= kTrumps; }
  // The forms in seven groups, with the counts that are compared apart.
  Case group() const;
  Case form_case() const { return {form, kForms}; }
  Case wants() const { return is(lacking > 0); }
  Case bounds() const {
    return up_to(3, lacking) * Case{room == kNoLimit ? 3 : std::min(room, 2), 4};
  }
  // What so many more would do: nothing, something, all that is lacking, or too much.
  Case gain(int more) const {
    return {!more ? 0 : more > room ? 3 : lacking > 0 && more >= lacking ? 2 : 1, 4};
  }

  Form form;
  Seats seats;           // whose count it is
  Cards keys;            // the unplayed cards on which it turns
  const Filter* filter;  // if it has one
  int lacking, room;
  int spare;  // the chances that it can let go
  bool due;   // the coming trick counts
  bool compared;
};

class Needs {
 public:
  // One that is there already gets the tighter bounds.
  void add(const Need& need);

  const Need* begin() const { return needs_.data(); }
  const Need* end() const { return needs_.data() + count_; }

 private:
  std::array<Need, 16> needs_;  // any more are dropped
  std::size_t count_ = 0;
};

}  // namespace crew
