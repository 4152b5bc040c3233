// The library's entrance.
#include <algorithm>

#include "set_ups.hpp"

namespace crew {

static_assert(kRuleNames.size() == static_cast<int>(Rule::kRankSums) + 1);

struct Solver::State {
  State(Problem read, Settings settings) : problem(std::move(read)), set_ups(problem, settings) {}

  const Problem problem;
  SetUps set_ups;
  Question question;
  std::optional<Outcome> outcome;  // none without a question
};

Solver::Solver() = default;
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Error Solver::load(Words words, Settings settings) {
  state_.reset();
  if (settings.without >> kRuleNames.size()) return "no such rule";
  Problem problem;
  if (const Error error = read_problem(words, problem)) return error;
  state_ = std::make_unique<State>(std::move(problem), settings);
  return nullptr;
}

Error Solver::ask(Words words) {
  if (!state_) return "no problem is loaded";
  state_->outcome.reset();
  if (const Error error = read_question(words, state_->problem, state_->question)) return error;
  state_->set_ups.begin(state_->question);
  state_->outcome = Outcome::kOpen;
  return nullptr;
}

bool Solver::asked() const { return state_ && state_->outcome; }

Outcome Solver::run(std::int64_t nodes, const std::function<bool()>& stop) {
  if (!asked()) return Outcome::kOpen;
  if (state_->outcome == Outcome::kOpen) {
    // An exception can drop a set-up, and the rest must not then be taken for all there are.
    state_->outcome.reset();
    state_->outcome = state_->set_ups.run(nodes, stop);
  }
  return *state_->outcome;
}

const Win& Solver::win() const {
  assert(asked() && state_->outcome == Outcome::kWon);
  return state_->set_ups.win();
}

std::int64_t Solver::nodes() const { return asked() ? state_->set_ups.nodes() : 0; }

bool Solver::plain() const { return state_ && state_->set_ups.plain(); }

}  // namespace crew
