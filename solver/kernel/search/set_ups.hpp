// Chooses the set-up: the option, the distress signal, the draw, and the owners that the search
// does not settle by itself. Promising ones get short searches first, then ever longer ones, and
// the deal is lost only when every one is refuted.
#pragma once

#include "search/memory.hpp"
#include "search/search.hpp"

namespace crew {

class SetUps {
 public:
  SetUps(const Problem& problem, Settings settings, Search::Levels& levels, Effort& effort);

  // The question must last until the next.
  void begin(const Question& question);
  // Weighs or searches one more set-up, and fills in `win` if that wins.
  Outcome step(Win& win);

  // The options that are not lost with every signal.
  std::span<const int> options() const { return options_; }
  // At the opening of every set-up with the option. None if they are all lost.
  std::optional<Limits> limits(int option);
  bool several_layouts() const { return layouts_ > 1; }
  // Whether a set-up has been found to count cards or tricks.
  bool counting() const { return counting_; }

 private:
  struct SetUp {
    int option;
    std::uint64_t layout;
    std::vector<Seats> owners;
    int cost = 0;
    int detours = 0;  // how much worse it looked than its best siblings
    int dives = 0;
    std::uint64_t number = 0;  // within this question
    bool lost = false;
  };

  bool unseen() const { return next_root_ < roots_ || !partial_.empty(); }
  std::vector<Seats> owners_under(int option) const;
  void add_more();
  Outcome search_next(Win& win);
  void next_round();
  void add_root();
  void climb(SetUp best);
  void resume_partial();
  void complete(SetUp set_up, const Layout& layout);
  bool promising(SetUp& set_up, const Layout& layout);
  int opening_cost(const SetUp& set_up, const Layout& layout);
  Outcome dive(SetUp& set_up, std::int64_t nodes, Win& win);

  const Problem& problem_;
  const Settings settings_;
  Search::Levels& levels_;
  Effort& effort_;
  std::vector<int> branching_;  // the duties whose owner must be chosen before the search
  std::vector<Seats> able_;     // by duty: no other seat can own it
  Memory memory_;
  bool counting_ = false;

  // The rest belongs to one question.
  const Question* question_ = nullptr;
  std::vector<int> options_;
  std::uint64_t layouts_ = 0, stride_ = 1, roots_ = 0, next_root_ = 0, numbers_ = 0;
  std::vector<SetUp> partial_;  // a heap, the fewest detours on top
  std::vector<SetUp> ready_;
  int round_ = -1;
  std::int64_t to_add_ = 0, round_left_ = 0, turn_spent_ = 0;
  std::size_t cursor_ = 0;
};

}  // namespace crew
