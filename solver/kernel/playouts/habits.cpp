#include "playouts/habits.hpp"

#include <cmath>

namespace crew {
namespace {

// A file is this header and then a byte for each weight, row by row.
constexpr std::string_view kTitle = "crew habits 1\n";
constexpr auto kHeader = [] {
  std::uint64_t hash = mix(mix(mix(kRows) + kJudges) + Habits::kUnits);
  for (const Family& family : kFamilies) {
    for (const char letter : family.name) hash = mix(hash + letter);
    hash = mix(hash + family.cases);
  }
  std::array<std::int8_t, kTitle.size() + sizeof hash> header{};
  for (auto* next = std::copy(kTitle.begin(), kTitle.end(), header.data());
       next != header.data() + header.size(); hash >>= 8)
    *next++ = static_cast<std::int8_t>(hash);
  return header;
}();

void add(Habits::Row& __restrict sum, const Habits::Row& __restrict row) {
  // Unrolled here, it becomes vector code that stays in registers.
#pragma GCC unroll 64
  for (int unit = 0; unit < Habits::kUnits; ++unit) sum[unit] += row[unit];
}

Habits::Row with_rows(const Habits& habits, const Cues& cues, const Habits::Row& start) {
  Habits::Row sum = start;
  for (int cue : cues.held()) add(sum, habits.rows[cue]);
  return sum;
}

int weighed(const Habits::Row& judge, const Habits::Row& units) {
  int sum = 0;
  for (int unit = 0; unit < Habits::kUnits; ++unit) sum += judge[unit] * units[unit];
  return sum;
}

}  // namespace

Habits::Habits() : rows(kRows) {}

Error Habits::load(std::span<const std::int8_t> bytes) {
  if (bytes.size() < kHeader.size() || !std::ranges::equal(bytes.first(kTitle.size()), kTitle))
    return "these are no habits of format 1";
  if (!std::ranges::equal(bytes.first(kHeader.size()), kHeader))
    return "the habits were trained on other cues";
  bytes = bytes.subspan(kHeader.size());
  if (bytes.size() != rows.size() * kUnits) return "the habits are not whole";
  for (std::size_t index = 0; index < bytes.size(); ++index)
    rows[index / kUnits][index % kUnits] = bytes[index];
  return nullptr;
}

std::vector<std::int8_t> Habits::bytes() const {
  std::vector<std::int8_t> bytes(kHeader.begin(), kHeader.end());
  for (const Row& row : rows)
    for (const int weight : row) bytes.push_back(static_cast<std::int8_t>(weight));
  return bytes;
}

void consider(const Habits& habits, Choice& choice) {
  const Habits::Row shared = with_rows(habits, choice.shared, {});
  for (Choice::Alternative& each : choice.alternatives) {
    const Habits::Row sum = with_rows(habits, each.cues, shared);
    for (int unit = 0; unit < Habits::kUnits; ++unit)
      each.units[unit] = sum[unit] > 0 ? sum[unit] : std::int16_t{0};
  }
}

void rate(const Habits& habits, Style style, Choice& choice) {
  const Habits::Row* head = &habits.rows[head_row(style, choice.stage)];
  for (Choice::Alternative& each : choice.alternatives) {
    std::int64_t sum = 0;
    for (int judge = 0; judge < kJudges; ++judge) {
      each.verdicts[judge] = std::max(0, weighed(head[judge], each.units));
      sum += std::int64_t{each.verdicts[judge]} * head[kJudges][judge];
    }
    each.score = static_cast<float>(sum) * (kCueUnit * kJudgeUnit * kScoreUnit);
  }
}

void lean(float heat, Choice& choice) {
  float top = std::numeric_limits<float>::lowest(), total = 0;
  for (const auto& each : choice.alternatives) top = std::max(top, each.score);
  // The floor keeps the numbers normal, since the others are very slow.
  for (auto& each : choice.alternatives)
    total += each.chance = std::exp(std::max((each.score - top) / heat, -30.0f));
  for (auto& each : choice.alternatives) each.chance /= total;
}

}  // namespace crew
