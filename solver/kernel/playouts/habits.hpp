// The habits' network, in whole numbers, so that every machine gives the same scores.
//
// The rows of an alternative's cues add up to its units. Each style has a head for each stage: a
// row for each of its judges, which weighs the units, and one more that weighs the judges.
#pragma once

#include "playouts/choice.hpp"

namespace crew {

constexpr int kJudges = Habits::kJudges, kHeadRows = kJudges + 1;
constexpr int kRows = kCues + int{kStyles} * Choice::kStages * kHeadRows;
constexpr int kMostWeight = 127;
// What a weight of 1 is worth in a cue's row, in a judge's and in the last.
constexpr float kCueUnit = 1.0f / 64, kJudgeUnit = 1.0f / 128, kScoreUnit = 1.0f / 32;

constexpr int head_row(Style style, Choice::Stage stage) {
  return kCues + (int{style} * Choice::kStages + int{stage}) * kHeadRows;
}

// The three steps from the cues to the chances. Below a `heat` of 1, the likeliest gain.
void consider(const Habits& habits, Choice& choice);
void rate(const Habits& habits, Style style, Choice& choice);
void lean(float heat, Choice& choice);

}  // namespace crew
