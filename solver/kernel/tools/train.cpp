// Trains the habits by self-play: `train DEALS OUT [START]`. tests/tools/train_habits.py feeds it.
//
// Each line of its input is a problem, a question and a scene, each as a list. A deal is one of
// those with the cards shuffled. It is played several times, and the choices in the games that were
// won become likelier against those in the games that were lost (REINFORCE, with Adam).
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <iterator>
#include <numeric>
#include <utility>

#include "playouts/players.hpp"

namespace {

using namespace crew;

constexpr int kGames = 8;  // of each deal
constexpr int kDealsAStep = 96;
constexpr float kRate = 8e-3f;  // both fall to nearly 0 in the course of a run
constexpr float kCuriosity = 0.03f;
constexpr float kMostWeight = 127 * Habits::kUnit;

struct Lesson {
  Problem problem;
  Question question;
  Scene scene;
};

struct Step {
  Choice choice;
  int made, game;
};

class Dice {
 public:
  std::uint64_t next() { return mix(++count_); }
  int below(int limit) { return static_cast<int>(next() % limit); }

 private:
  std::uint64_t count_ = 0;
};

bool read_list(std::vector<std::int64_t>& words) {
  std::size_t count;
  if (!(std::cin >> count)) return false;
  words.resize(count);
  for (std::int64_t& word : words) std::cin >> word;
  return true;
}

std::vector<Lesson> read_lessons() {
  std::vector<Lesson> lessons;
  for (std::vector<std::int64_t> a, b, c; read_list(a) && read_list(b) && read_list(c);) {
    auto& [problem, question, scene] = lessons.emplace_back();
    if (read_problem(a, problem) || read_question(b, problem, question) ||
        read_scene(c, problem, scene))
      return {};
  }
  return lessons;
}

// The goals depend on who has R4 and P9, so those stay.
void shuffle(Lesson& lesson, Dice& dice) {
  Problem& problem = lesson.problem;
  std::array<int, kCards> to;
  std::iota(to.begin(), to.end(), 0);
  for (Cards rest = problem.deck & ~bit(8) & ~bit(kCards - 1); rest; rest &= rest - 1)
    std::swap(to[lowest(rest)], to[nth(rest, dice.below(size(rest)))]);
  const auto move = [&](Cards& cards) {
    for (int card : each(std::exchange(cards, 0))) cards |= bit(to[card]);
  };
  std::ranges::for_each(problem.held, move);
  std::ranges::for_each(lesson.question.drawable, move);
  for (Column& column : problem.columns) column = {to[column.top], to[column.under]};
}

template <class Visit>
void for_each_weight(Visit visit) {
  for (int kind = 0; kind < Habits::kKinds; ++kind)
    for (int cue = 0; cue <= Habits::kCues; ++cue)
      for (int unit = 0; unit < Habits::kUnits; ++unit) visit(kind, cue, unit);
}

class Trainer {
 public:
  explicit Trainer(Habits& habits) : habits_(habits) {}

  // The share of its games that are won.
  float study(const Lesson& lesson, Dice& dice, float curiosity) {
    const Problem& problem = lesson.problem;
    Players players(habits_, problem, lesson.question, lesson.scene, *make_layout(problem, {}, 0));
    std::array<float, kGames> won;
    std::size_t count = 0;
    int game = 0;
    const Players::Listener listener = [&](const Choice& choice, int made) {
      if (count == steps_.size()) steps_.emplace_back();
      Step& step = steps_[count++];
      step.choice = choice, step.made = made, step.game = game;
    };
    for (; game < kGames; ++game) {
      Tallies tallies;
      players.play_out(dice.next(), 1, tallies, listener);
      won[game] = tallies.won;
    }
    const float mean = std::reduce(won.begin(), won.end()) / kGames;
    if (mean == 0 || mean == 1) return mean;
    for (const Step& step : std::span(steps_).first(count))
      blame(step, won[step.game] - mean, curiosity);
    return mean;
  }

  void update(float rate) {
    decay_ *= 0.999f;
    const float scale = rate * std::sqrt(1 - decay_);
    for_each_weight([&](int kind, int cue, int unit) {
      const float slope = std::exchange(slopes_.row(kind, cue)[unit], 0.0f);
      float &drift = drift_.row(kind, cue)[unit], &spread = spread_.row(kind, cue)[unit];
      float& weight = habits_.row(kind, cue)[unit];
      // The small terms keep the numbers normal, since the others are very slow.
      drift = 0.9f * drift + 0.1f * slope + 1e-20f;
      spread = 0.999f * spread + 0.001f * slope * slope + 1e-20f;
      weight = std::clamp(weight + scale * drift / (std::sqrt(spread) + 1e-3f), -kMostWeight,
                          kMostWeight);
    });
  }

 private:
  void add_slopes(int kind, const Cues& cues, const Habits::Row slopes) {
    for (int cue : cues.held())
      for (int unit = 0; unit < Habits::kUnits; ++unit)
        slopes_.row(kind, cue)[unit] += slopes[unit];
  }

  // `curiosity` rewards the entropy of the choice, which keeps the alternatives in use.
  void blame(const Step& step, float advantage, float curiosity) {
    const auto& [kind, shared, alternatives] = step.choice;
    float entropy = 0;
    for (const auto& each : alternatives) entropy -= each.chance * std::log(each.chance + 1e-9f);
    Habits::Row base{}, total{};
    add_rows(habits_, kind, shared, base);
    for (int index = 0; const auto& [move, chance, cues] : alternatives) {
      const float slope = advantage * ((index++ == step.made) - chance) -
                          curiosity * chance * (std::log(chance + 1e-9f) + entropy);
      if (std::abs(slope) < 1e-4f) continue;
      Habits::Row units = base, slopes;
      add_rows(habits_, kind, cues, units);
      for (int unit = 0; unit < Habits::kUnits; ++unit) {
        slopes_.row(kind, Habits::kCues)[unit] += slope * std::max(units[unit], 0.0f);
        slopes[unit] = (units[unit] > 0) * slope * habits_.row(kind, Habits::kCues)[unit];
        total[unit] += slopes[unit];
      }
      add_slopes(kind, cues, slopes);
    }
    add_slopes(kind, shared, total);
  }

  Habits& habits_;
  Habits slopes_, drift_, spread_;  // a number for each weight
  float decay_ = 1;
  std::vector<Step> steps_;
};

bool save(const Habits& habits, const char* path) {
  std::ofstream out(path, std::ios::binary);
  for_each_weight([&](int kind, int cue, int unit) {
    out.put(static_cast<char>(std::lround(habits.row(kind, cue)[unit] / Habits::kUnit)));
  });
  return out.flush().good();
}

}  // namespace

int main(int count, char** arguments) {
  const auto fail = [](const char* why) { return std::fprintf(stderr, "%s\n", why), 1; };
  if (count < 3) return fail("usage: train DEALS OUT [START]");
  const long deals = std::atol(arguments[1]);
  std::vector<Lesson> lessons = read_lessons();
  if (lessons.empty()) return fail("the input has no lessons, or a bad one");
  Dice dice;
  Habits habits;
  for_each_weight([&](int kind, int cue, int unit) {
    habits.row(kind, cue)[unit] = (dice.below(201) - 100) * (cue < Habits::kCues ? 1e-3f : 3e-3f);
  });
  if (count > 3) {
    std::ifstream in(arguments[3], std::ios::binary);
    const std::vector<std::int8_t> bytes(std::istreambuf_iterator<char>(in), {});
    if (const Error error = habits.load(bytes)) return fail(error);
  }

  Trainer trainer(habits);
  const long report = std::max(1L, deals / 20);
  double won = 0;
  for (long deal = 1; deal <= deals; ++deal) {
    const float left = 1.02f - static_cast<float>(deal) / deals;
    Lesson& lesson = lessons[dice.below(std::ssize(lessons))];
    shuffle(lesson, dice);
    won += trainer.study(lesson, dice, kCuriosity * left);
    if (deal % kDealsAStep == 0) trainer.update(kRate * left);
    if (deal % report && deal < deals) continue;
    std::fprintf(stderr, "%ld deals, %.1f%% won\n", deal, 100 * std::exchange(won, 0) / report);
    if (!save(habits, arguments[2])) return fail("the habits cannot be written");
  }
}
