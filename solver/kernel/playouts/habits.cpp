#include <cmath>

#include "playouts/choice.hpp"

namespace crew {

Error Habits::load(std::span<const std::int8_t> bytes) {
  if (std::ssize(bytes) != kWeights) return "the habits are of another size";
  for (int index = 0; index < kWeights; ++index)
    rows_[index / kUnits][index % kUnits] = bytes[index] * kUnit;
  return nullptr;
}

void Habits::weigh(Choice& choice, float heat) const {
  Row shared{};
  add_rows(*this, choice.kind, choice.shared, shared);
  const Row& output = row(choice.kind, kCues);
  float top = std::numeric_limits<float>::lowest(), total = 0;
  for (Choice::Alternative& alternative : choice.alternatives) {
    Row units = shared;
    add_rows(*this, choice.kind, alternative.cues, units);
    std::array<float, 4> sums{};  // four at a time, which a compiler may not do unasked
    for (int unit = 0; unit < kUnits; ++unit)
      sums[unit % 4] += std::max(units[unit], 0.0f) * output[unit];
    top = std::max(top, alternative.chance = sums[0] + sums[1] + sums[2] + sums[3]);
  }
  for (auto& each : choice.alternatives)
    total += each.chance = std::exp((each.chance - top) / heat);
  for (auto& each : choice.alternatives) each.chance /= total;
}

}  // namespace crew
