#include "search/turns.hpp"

namespace crew {
namespace {

// The search's head start in nodes, and what the learner then gets for every eight of them.
struct Pace {
  std::int64_t head_start, eighths;
};
constexpr Pace kCounting{8000, 12}, kSignal{30'000, 6};
constexpr Pace kPlainTasks{300'000, 1};  // the search has its best bounds for these

}  // namespace

void Turns::begin(const Question& question) {
  question_ = &question;
  learner_.reset();
  effort_.nodes = learnt_ = 0;
  set_ups_.begin(question);
}

Outcome Turns::run(std::int64_t nodes, const std::function<bool()>& stop) {
  effort_.allow(nodes, stop);
  Outcome outcome = Outcome::kOpen;
  while (outcome == Outcome::kOpen && !effort_.spent()) {
    const std::int64_t owed = owed_to_learner();
    outcome = owed > 0 ? learn(owed) : set_ups_.step(win_);
  }
  return outcome;
}

std::int64_t Turns::owed_to_learner() const {
  if (!settings_.uses(Rule::kLearner) || !Learner::can_answer(problem_, *question_)) return 0;
  if (settings_.first == First::kLearner) return Solver::kEndless - effort_.nodes;
  const Pace pace = set_ups_.counting()          ? kCounting
                    : set_ups_.several_layouts() ? kSignal
                                                 : kPlainTasks;
  return (effort_.nodes - learnt_ - pace.head_start) / 8 * pace.eighths - learnt_;
}

Outcome Turns::learn(std::int64_t nodes) {
  const std::int64_t before = effort_.nodes;
  if (!learner_) {
    const std::optional<Limits> limits = set_ups_.limits();
    if (!limits) return Outcome::kLost;
    learner_ = std::make_unique<Learner>(problem_, *question_, set_ups_.options(), *limits);
  }
  const Outcome outcome = learner_->run(effort_, before + nodes);
  learnt_ += effort_.nodes - before;
  if (outcome == Outcome::kWon) learner_->write(win_);
  return outcome;
}

}  // namespace crew
