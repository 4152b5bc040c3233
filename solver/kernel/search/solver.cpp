// The library's entrance.
#include "search/turns.hpp"

namespace crew {

static_assert(kRuleNames.size() == static_cast<int>(Rule::kAnySignal) + 1);

struct Solver::Buffers {
  Search::Levels levels;
};

struct Solver::State {
  State(Problem read, Settings settings, Search::Levels& levels)
      : problem(std::move(read)), turns(problem, settings, levels) {}

  const Problem problem;
  Turns turns;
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
  if (settings.uses(Rule::kSplitWays)) split_ways(problem);
  if (!buffers_) buffers_ = std::make_unique<Buffers>();
  state_ = std::make_unique<State>(std::move(problem), settings, buffers_->levels);
  return nullptr;
}

Error Solver::ask(Words words) {
  if (!state_) return "no problem is loaded";
  state_->outcome.reset();
  if (const Error error = read_question(words, state_->problem, state_->question)) return error;
  state_->turns.begin(state_->question);
  state_->outcome = Outcome::kOpen;
  return nullptr;
}

bool Solver::asked() const { return state_ && state_->outcome; }

Outcome Solver::run(std::int64_t nodes, const std::function<bool()>& stop) {
  if (!asked()) return Outcome::kOpen;
  if (state_->outcome == Outcome::kOpen) {
    // An exception can drop a set-up, and the rest must not then be taken for all there are.
    state_->outcome.reset();
    state_->outcome = state_->turns.run(nodes, stop);
  }
  return *state_->outcome;
}

const Win& Solver::win() const {
  assert(asked() && state_->outcome == Outcome::kWon);
  return state_->turns.win();
}

std::vector<int> Solver::clauses() {
  return asked() && state_->outcome == Outcome::kOpen ? state_->turns.clauses()
                                                      : std::vector<int>{};
}

Error Solver::accept(Words solution) {
  if (!asked() || !state_->turns.accept(solution)) return "that does not satisfy the clauses";
  state_->outcome = Outcome::kWon;
  return nullptr;
}

Work Solver::work() const { return asked() ? state_->turns.work() : Work{}; }

}  // namespace crew
