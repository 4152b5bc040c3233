#include "search/turns.hpp"

namespace crew {
namespace {

// The search's head start in nodes, and what the learner then gets for every eight of them.
struct Pace {
  std::int64_t head_start, eighths;
};
constexpr Pace kCounting{15'000, 24}, kSignal{60'000, 16}, kColumns{60'000, 4};
constexpr Pace kPlainTasks{300'000, 1};  // the search has its best bounds for these

}  // namespace

void Turns::begin(const Question& question) {
  question_ = &question;
  learner_.reset();
  exported_.reset();
  effort_ = {};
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

bool Turns::has_learner() const {
  return settings_.uses(Rule::kLearner) && Learner::can_answer(problem_, *question_);
}

std::unique_ptr<Learner> Turns::new_learner() {
  std::vector<Learner::Candidate> options;
  for (int option : set_ups_.options())
    if (const std::optional<Limits> limits = set_ups_.limits(option))
      options.push_back({option, *limits});
  return std::make_unique<Learner>(problem_, *question_, options);
}

std::int64_t Turns::owed_to_learner() const {
  if (!has_learner()) return 0;
  if (settings_.first == First::kLearner) return Solver::kEndless - effort_.nodes();
  const Pace pace = set_ups_.counting()          ? kCounting
                    : set_ups_.several_layouts() ? kSignal
                    : problem_.columns.empty()   ? kPlainTasks
                                                 : kColumns;
  const std::int64_t learnt = effort_.nodes(Stage::kLearner);
  return (effort_.nodes() - learnt - pace.head_start) / 8 * pace.eighths - learnt;
}

Outcome Turns::learn(std::int64_t nodes) {
  const std::int64_t limit = effort_.nodes() + nodes;
  if (!learner_) learner_ = new_learner();
  const Outcome outcome = learner_->formula().run(effort_, limit);
  if (outcome == Outcome::kWon) learner_->write(win_);
  return outcome;
}

std::vector<int> Turns::clauses() {
  if (!has_learner()) return {};
  exported_ = new_learner();
  exported_->count_by_tricks();
  return exported_->formula().dimacs();
}

bool Turns::accept(Words solution) {
  if (!exported_ || !exported_->formula().accept(solution)) return false;
  exported_->write(win_);
  return true;
}

}  // namespace crew
