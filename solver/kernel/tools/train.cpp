// Trains the habits: `train DEALS [START] <lessons >habits`. tests/tools/train_habits.py feeds it.
//
// Each line of its input is a problem, a question and a scene, each as a list. A deal is one of
// those with the cards shuffled. It is played several times, and the choices in the games that went
// well become likelier against those in the others (REINFORCE).
//
// The experts come first, by self-play, and shape the whole network. The other styles then learn
// only their heads: novices from what a trick brings at once, and helpers among weak partners.
#include <cstdio>
#include <fstream>
#include <iostream>
#include <iterator>
#include <numeric>
#include <thread>

#include "playouts/partners.hpp"
#include "tools/learning.hpp"

namespace {

using namespace crew;

constexpr int kSetUps = 2, kGames = 4;  // for each deal, and for each of its set-ups
constexpr int kLanes = 2, kDealsALane = 192;
constexpr int kSignalOneIn = 8;

struct Course {
  Style style;
  double deals;           // for each of the experts'
  float rate, curiosity;  // both fall to nearly 0 on the way
  float coaching;         // so does this reward for a step towards a goal
  float progress, win, loss;
  float patience;  // what a reward is worth a trick earlier
};

constexpr Course kCourses[] = {{kExpert, 1, 0.45f, 0.035f, 0.25f, 0, 1, 0, 1},
                               {kNovice, 0.02, 0.5f, 0.03f, 0, 0.4f, 0.4f, -0.1f, 0.1f},
                               {kHelper, 0.08, 0.3f, 0.03f, 0.1f, 0, 1, 0, 1}};

struct Lesson {
  Problem problem;
  Question question;
  Scene scene;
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
Hands shuffled(const Problem& problem, Dice& dice) {
  std::array<int, kCards> to;
  std::iota(to.begin(), to.end(), 0);
  for (Cards rest = problem.deck & ~bit(8) & ~bit(kCards - 1); rest; rest &= rest - 1)
    std::swap(to[lowest(rest)], to[nth(rest, dice.below(size(rest)))]);
  Hands hands = make_layout(problem, {}, 0)->first;
  for (Cards& cards : hands.held)
    for (int card : each(std::exchange(cards, 0))) cards |= bit(to[card]);
  for (Column& column : hands.columns) column = {to[column.top], to[column.under]};
  return hands;
}

// One thread's share of the deals.
class Lane {
 public:
  Lane(const Habits& habits, const Weights& weights, int number)
      : slopes(weights), habits_(habits), dice_(number) {}

  void study(const std::vector<Lesson>& lessons, const Course& course, float left) {
    for (int deal = 0; deal < kDealsALane; ++deal) {
      play(lessons[dice_.below(std::ssize(lessons))], course,
           course.progress + course.coaching * left);
      for (const Step& step : std::span(steps_).first(count_))
        if (const float gain = advantage(step); gain || mixed_)
          slopes.blame(step.choice, step.made, course.style, gain, course.curiosity * left);
    }
  }

  Slopes slopes;
  long won = 0, played = 0;

 private:
  struct Step {
    Choice choice;
    int made, set_up, game, trick;  // the game is -1 for a choice of the set-up
  };
  struct Returns {
    std::array<float, kMaxTricks + 1> from{};  // each trick on
    int last = 0;
  };

  Seating seating(const Problem& problem, Style style) {
    Seating seating{shuffled(problem, dice_)};
    seating.manners.fill({style, 1});
    if (style != kHelper) return seating;
    std::array<double, kKindCount> shares;
    std::ranges::transform(kKinds, shares.begin(), &Kind::share);
    for (Manner& manner : seating.manners) manner = kKinds[dice_.among(shares)].manner;
    seating.manners[dice_.below(problem.seats)] = {kHelper, 1};
    return seating;
  }

  void play(const Lesson& lesson, const Course& course, float progress) {
    const Seating table = seating(lesson.problem, course.style);
    Question question = lesson.question;
    if (!dice_.below(kSignalOneIn))
      question.steps = {dice_.below(2) * 2 - 1}, question.passable.resize(lesson.problem.seats);
    Players players(habits_, lesson.problem, question, lesson.scene);
    int set_up = 0, game = 0, wins = 0;
    std::array<int, kMaxTricks> missing;
    count_ = 0;
    players.listener = [&](const Choice& choice, int made, const Attempt* attempt) {
      const int trick = attempt ? attempt->position.trick : 0;
      if (game >= 0) {
        const Cards tasks = attempt->goals->needed & attempt->position.unplayed;
        std::fill(&missing[trick], missing.end(), size(tasks) + attempt->aims().missing);
        returns_[set_up][game].last = trick;
      }
      if (table.manners[choice.seat].style != course.style) return;
      if (count_ == steps_.size()) steps_.emplace_back();
      Step& step = steps_[count_++];
      step.choice = choice, step.made = made, step.set_up = set_up, step.game = game;
      step.trick = trick;
    };
    for (; set_up < kSetUps; ++set_up) {
      game = -1;
      players.set_up(table, dice_.next());
      for (game = 0; game < kGames; ++game) {
        auto& [from, last] = returns_[set_up][game] = {};
        Tallies tallies;
        const bool win = players.play_out(dice_.next(), tallies);
        wins += win;
        from[last] = win ? course.win : course.loss;
        for (int trick = last - 1; trick >= 0; --trick)
          from[trick] =
              course.patience * from[trick + 1] + progress * (missing[trick] - missing[trick + 1]);
      }
    }
    won += wins, played += kSetUps * kGames;
    mixed_ = wins % (kSetUps * kGames);
  }

  // A set-up is held against the others, and a game against those of its set-up that got as far.
  float advantage(const Step& step) const {
    float own = 0, others = 0;
    if (step.game < 0) {
      for (int set_up = 0; set_up < kSetUps; ++set_up)
        for (const Returns& each : returns_[set_up])
          (set_up == step.set_up ? own : others) += each.from[0] / kGames;
      return own - others / (kSetUps - 1);
    }
    float count = 0;
    for (int set_up = 0; set_up < kSetUps; ++set_up)
      for (int game = 0; game < kGames; ++game) {
        const auto& [from, last] = returns_[set_up][game];
        const float voice = (set_up == step.set_up ? 1 : 0.3f) * (last >= step.trick ? 1 : 0.15f);
        if (set_up == step.set_up && game == step.game)
          own = from[step.trick];
        else
          others += voice * from[std::min(last, step.trick)], count += voice;
      }
    return std::abs(own - others / count) < 1e-4f ? 0 : own - others / count;
  }

  const Habits& habits_;
  Dice dice_;
  std::vector<Step> steps_;
  std::size_t count_ = 0;
  std::array<std::array<Returns, kGames>, kSetUps> returns_;
  bool mixed_ = false;  // some games were won, and some lost
};

void take(const Course& course, long deals, const std::vector<Lesson>& lessons, Habits& habits) {
  Weights weights(course.style, habits);
  std::vector<Lane> lanes;
  for (int lane = 0; lane < kLanes; ++lane)
    lanes.emplace_back(habits, weights, course.style * kLanes + lane);
  const long steps = static_cast<long>(deals * course.deals) / (kLanes * kDealsALane) + 1;
  for (long step = 1; step <= steps; ++step) {
    const float left = 1.02f - static_cast<float>(step) / steps;
    {
      std::vector<std::jthread> threads;
      for (Lane& lane : lanes) threads.emplace_back([&] { lane.study(lessons, course, left); });
    }
    for (Lane& lane : lanes) weights.gather(lane.slopes);
    weights.update(course.rate * left, habits);
    if (step % (steps / 20 + 1) && step < steps) continue;
    Lane& lane = lanes[0];
    std::fprintf(stderr, "style %d, %3ld%% done: %.1f%% won\n", course.style, 100 * step / steps,
                 100.0 * lane.won / lane.played);
    lane.won = lane.played = 0;
  }
}

}  // namespace

int main(int count, char** arguments) {
  const auto fail = [](const char* why) { return std::fprintf(stderr, "%s\n", why), 1; };
  if (count < 2) return fail("usage: train DEALS [START] <lessons >habits");
  std::ios::sync_with_stdio(false);
  const std::vector<Lesson> lessons = read_lessons();
  if (lessons.empty()) return fail("the input has no lessons, or a bad one");
  Habits habits;
  if (count > 2) {
    std::ifstream in(arguments[2], std::ios::binary);
    const std::vector<std::int8_t> bytes(std::istreambuf_iterator<char>(in), {});
    if (const Error error = habits.load(bytes)) return fail(error);
  }
  for (const Course& course : kCourses) take(course, std::atol(arguments[1]), lessons, habits);
  for (const std::int8_t byte : habits.bytes()) std::cout.put(static_cast<char>(byte));
  return std::cout.flush() ? 0 : fail("the habits cannot be written");
}
