// Chooses the set-up: the option, the distress signal, the draw, and the owners that the search
// does not settle by itself. Promising ones get short searches first, then ever longer ones, and
// the deal is lost only when every one is refuted.
#pragma once

#include "search.hpp"

namespace crew {

class Solver {
 public:
  // `loose_first` lets tests reach the loose game on deals that the first dive would decide.
  Solver(Problem problem, bool loose_first);

  // May be called again after kOpen, and goes on where it stopped.
  Outcome run(std::int64_t nodes, std::function<bool()> interrupted);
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
    std::uint64_t id = 0;
    bool lost = false, loosely_won = false;
  };

  bool unseen() const { return next_root_ < roots_ || !partial_.empty(); }
  void next_round();
  void add_root();
  void resume_partial();
  void complete(SetUp set_up, const Layout& layout);
  bool promising(SetUp& set_up, const Layout& layout);
  Outcome search(SetUp& set_up, std::int64_t nodes);
  bool loosely_lost(SetUp& set_up, const Board& board, std::int64_t nodes);

  const Problem problem_;
  const bool loose_first_;
  std::vector<Shares> shares_;  // by option
  std::vector<int> branching_;  // the duties whose owner must be chosen before the search
  std::uint64_t layouts_, stride_ = 1, roots_, next_root_ = 0, ids_ = 0;
  std::vector<SetUp> partial_;  // a heap, the fewest detours on top
  std::vector<SetUp> ready_;
  int round_ = -1;
  std::int64_t to_add_ = 0, round_ends_ = 0;
  std::size_t cursor_ = 0;
  Table table_;
  Effort effort_;
  Win win_;
};

}  // namespace crew
