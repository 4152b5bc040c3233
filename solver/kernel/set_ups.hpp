// Chooses the set-up: the option, the distress signal, the draw, and the owners that the search
// does not settle by itself. Promising ones get short searches first, then ever longer ones, and
// the deal is lost only when every one is refuted.
#pragma once

#include "memory.hpp"
#include "search.hpp"

namespace crew {

class SetUps {
 public:
  SetUps(const Problem& problem, Settings settings);

  // The question must last until the next.
  void begin(const Question& question);
  // May be called again after kOpen, and goes on where it stopped.
  Outcome run(std::int64_t nodes, const std::function<bool()>& stop);
  bool plain() const { return branching_.empty() && problem_.goals.empty(); }
  const Win& win() const { return win_; }
  std::int64_t nodes() const { return effort_.nodes; }

 private:
  struct SetUp {
    int option;
    std::uint64_t layout;
    std::vector<Seats> owners;
    int cost = 0;
    int detours = 0;  // how much worse it looked than its best siblings
    int searches = 0;
    std::uint64_t number = 0;  // within this question
    bool lost = false, loosely_won = false;
  };

  bool unseen() const { return next_root_ < roots_ || !partial_.empty(); }
  void next_round();
  void add_root();
  void resume_partial();
  void complete(SetUp set_up, const Layout& layout);
  bool promising(SetUp& set_up, const Layout& layout);
  Outcome search(SetUp& set_up, std::int64_t nodes);
  bool loosely_lost(SetUp& set_up, Compiled& compiled, std::uint64_t tag, std::int64_t nodes);

  const Problem& problem_;
  const Settings settings_;
  std::vector<int> branching_;  // the duties whose owner must be chosen before the search
  std::vector<Seats> able_;     // by duty: no other seat can own it
  Memory memory_;
  Search::Levels levels_;

  // The rest belongs to one question.
  const Question* question_ = nullptr;
  std::uint64_t layouts_ = 0, stride_ = 1, roots_ = 0, next_root_ = 0, numbers_ = 0;
  std::vector<SetUp> partial_;  // a heap, the fewest detours on top
  std::vector<SetUp> ready_;
  int round_ = -1;
  std::int64_t to_add_ = 0, round_ends_ = 0;
  std::size_t cursor_ = 0;
  Effort effort_;
  Win win_;
};

}  // namespace crew
