// A choice as the habits see it: for each alternative, the cues that hold.
#pragma once

#include "crew/playouts.hpp"
#include "playouts/cues.hpp"

namespace crew {

struct Choice {
  enum Stage { kLead, kFollow, kDiscard, kShow, kPass, kTake, kStages };
  static constexpr int kNothing = -1;  // to show no card, or to take no duty

  struct Alternative {
    explicit Alternative(int move) : move(move) {}

    int move;  // a card or a duty
    Cues cues;
    // What the habits make of it.
    float score, chance;
    std::array<int, Habits::kJudges> verdicts;
    Habits::Row units;
  };

  void restart(Stage of, int chooser) {
    stage = of, seat = chooser, tense = false;
    shared.clear();
    shared.add("stage", {stage, kStages});
    alternatives.clear();
  }
  Cues& offer(int move) { return alternatives.emplace_back(move).cues; }

  Stage stage = kLead;
  int seat = 0;
  bool tense = false;  // a task lies on the table
  Cues shared;
  std::vector<Alternative> alternatives;
};

}  // namespace crew
