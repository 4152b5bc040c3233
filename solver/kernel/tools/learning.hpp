// The arithmetic of training: the slopes of the habits' weights, and Adam's steps along them.
#pragma once

#include <cmath>
#include <numeric>
#include <utility>

#include "playouts/dice.hpp"
#include "playouts/habits.hpp"

namespace crew {

struct alignas(64) Numbers : std::array<float, Habits::kUnits> {};

class Slopes;

// The habits' weights before they are rounded.
class Weights {
 public:
  // Helpers start from the experts' heads, but novices know none of their signs. A row that is
  // empty starts at random when it is needed.
  Weights(Style style, Habits& habits) : rows_(kRows) {
    const int head = head_row(style, Choice::kLead), expert = head_row(kExpert, Choice::kLead);
    for (int index = 0; index < kRows; ++index)
      std::ranges::copy(habits.rows[index], rows_[index].weight.begin());
    for (int index = 0; index < Choice::kStages * kHeadRows; ++index) {
      Row& row = rows_[head + index] = style == kNovice ? Row{} : rows_[expert + index];
      if (row.weight == Numbers{}) scatter(row, index % kHeadRows < kJudges ? 30 : 10);
      round(head + index, habits);
    }
    // Without these, no unit would have a slope.
    for (int index = 0; index < Choice::kStages; ++index) {
      if (rows_[index].weight == Numbers{}) scatter(rows_[index], 6);
      round(index, habits);
    }
  }

  const Numbers& operator[](int row) const { return rows_[row].weight; }

  void gather(Slopes& slopes);
  void update(float rate, Habits& habits);

 private:
  struct Row {
    Numbers weight{}, slope{}, drift{}, spread{};
    float decay = 1;
    bool blamed = false;
  };

  void scatter(Row& row, int most) {
    for (float& weight : row.weight) weight = static_cast<float>(dice_.below(2 * most + 1) - most);
  }
  void round(int index, Habits& habits) const {
    for (int unit = 0; unit < Habits::kUnits; ++unit)
      habits.rows[index][unit] = static_cast<std::int16_t>(std::rint(rows_[index].weight[unit]));
  }

  std::vector<Row> rows_;
  Dice dice_{0};
};

class Slopes {
 public:
  explicit Slopes(const Weights& weights) : weights_(weights) {}

  // `curiosity` rewards the entropy of the choice, which keeps the alternatives in use.
  void blame(const Choice& choice, int made, Style style, float advantage, float curiosity) {
    const int head = head_row(style, choice.stage);
    float entropy = 0;
    for (const auto& each : choice.alternatives) entropy -= each.chance * std::log(each.chance);
    // Tiny slopes are skipped. The likeliest makes up for them, since the slopes must add up to 0:
    // otherwise all scores would drift together, until the weights are at their limits.
    slopes_.clear();
    for (const auto& each : choice.alternatives) {
      const float slope = advantage * ((std::ssize(slopes_) == made) - each.chance) -
                          curiosity * each.chance * (std::log(each.chance) + entropy);
      slopes_.push_back(std::abs(slope) < 1e-3f ? 0 : slope);
    }
    const auto top =
        std::ranges::max_element(choice.alternatives, {}, &Choice::Alternative::chance);
    float& rest = slopes_[top - choice.alternatives.begin()] = 0;
    rest = -std::accumulate(slopes_.begin(), slopes_.end(), 0.0f);
    Numbers total{};
    for (int index = 0; const auto& each : choice.alternatives) {
      const float slope = slopes_[index++];
      if (!slope) continue;
      Numbers units, back{};
      for (int unit = 0; unit < Habits::kUnits; ++unit) units[unit] = each.units[unit] * kCueUnit;
      for (int judge = 0; judge < kJudges; ++judge) {
        const int verdict = each.verdicts[judge];
        if (!verdict) continue;
        const float part = slope * weights_[head + kJudges][judge] * kScoreUnit;
        blamed(head + kJudges)[judge] += slope * verdict * (kCueUnit * kJudgeUnit);
        add(blamed(head + judge), part, units);
        add(back, part * kJudgeUnit, weights_[head + judge]);
      }
      if (style != kExpert) continue;
      for (int unit = 0; unit < Habits::kUnits; ++unit) back[unit] *= units[unit] > 0;
      for (int cue : each.cues.held()) add(blamed(cue), 1, back);
      add(total, 1, back);
    }
    if (style == kExpert)
      for (int cue : choice.shared.held()) add(blamed(cue), 1, total);
  }

 private:
  friend class Weights;

  static void add(Numbers& __restrict sum, float times, const Numbers& __restrict numbers) {
    for (int unit = 0; unit < Habits::kUnits; ++unit) sum[unit] += times * numbers[unit];
  }
  Numbers& blamed(int row) { return blamed_[row] = true, rows_[row]; }

  const Weights& weights_;
  std::vector<float> slopes_;  // of one choice
  std::vector<Numbers> rows_ = std::vector<Numbers>(kRows);
  std::vector<char> blamed_ = std::vector<char>(kRows);
};

inline void Weights::gather(Slopes& slopes) {
  for (int index = 0; index < kRows; ++index) {
    if (!std::exchange(slopes.blamed_[index], false)) continue;
    Slopes::add(rows_[index].slope, 1, std::exchange(slopes.rows_[index], {}));
    rows_[index].blamed = true;
  }
}

inline void Weights::update(float rate, Habits& habits) {
  for (int index = 0; index < kRows; ++index) {
    Row& row = rows_[index];
    if (!std::exchange(row.blamed, false)) continue;
    if (row.decay == 1 && row.weight == Numbers{}) scatter(row, 6);
    row.decay = std::max(row.decay * 0.998f, 1e-9f);
    // Every choice moves the heads, so they take smaller steps.
    const float step = rate * std::sqrt(1 - row.decay) * (index < kCues ? 1 : 0.2f);
    // A weight that nothing holds in place would wander off.
    const float keep = 1 - rate * 1e-4f;
    for (int unit = 0; unit < Habits::kUnits; ++unit) {
      const float slope = std::exchange(row.slope[unit], 0.0f);
      // The small terms keep the numbers normal, since the others are very slow.
      const float drift = row.drift[unit] = 0.9f * row.drift[unit] + 0.1f * slope + 1e-20f;
      const float spread = row.spread[unit] =
          0.998f * row.spread[unit] + 0.002f * slope * slope + 1e-20f;
      row.weight[unit] =
          std::clamp<float>(row.weight[unit] * keep + step * drift / (std::sqrt(spread) + 1e-2f),
                            -kMostWeight, kMostWeight);
    }
    round(index, habits);
  }
}

}  // namespace crew
