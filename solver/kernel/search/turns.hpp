// The search and the learner take turns at a question. Each is far ahead on some that the other
// hardly finishes. Turns are counted in nodes, so a busy machine gives the same line.
#pragma once

#include "learner/learner.hpp"
#include "search/set_ups.hpp"

namespace crew {

class Turns {
 public:
  Turns(const Problem& problem, Settings settings, Search::Levels& levels)
      : problem_(problem), settings_(settings), set_ups_(problem, settings, levels, effort_) {}

  // The question must last until the next.
  void begin(const Question& question);
  // May be called again after kOpen, and goes on where it stopped.
  Outcome run(std::int64_t nodes, const std::function<bool()>& stop);
  const Win& win() const { return win_; }
  const Work& work() const { return effort_.work(); }
  std::vector<int> clauses();
  bool accept(Words solution);

 private:
  bool has_learner() const;
  std::unique_ptr<Learner> new_learner();
  std::int64_t owed_to_learner() const;
  Outcome learn(std::int64_t nodes);

  const Problem& problem_;
  const Settings settings_;
  Effort effort_;
  SetUps set_ups_;
  const Question* question_ = nullptr;
  std::unique_ptr<Learner> learner_;   // made when its first turn comes
  std::unique_ptr<Learner> exported_;  // stands for the solver that has the clauses
  Win win_;
};

}  // namespace crew
