// Alpha-beta over whole tricks, for one set-up. Everybody plays for the same side, so every node
// maximises, and with the window closed on "all goals met" the first winning trick is a cut-off.
#pragma once

#include <functional>

#include "table.hpp"
#include "tricks.hpp"

namespace crew {

// Counts work, and now and then asks whether to give up.
class Effort {
 public:
  std::int64_t nodes = 0;

  void allow(std::int64_t more, const std::function<bool()>& stop) {
    limit_ = nodes + std::min(more, Solver::kEndless - nodes);
    stop_ = &stop;
    next_poll_ = nodes;
  }

  bool spent() {
    if (nodes >= next_poll_) {
      next_poll_ = nodes + kPollEvery;
      if (*stop_ && (*stop_)()) limit_ = nodes;
    }
    return nodes >= limit_;
  }

 private:
  static constexpr std::int64_t kPollEvery = 20'000;
  std::int64_t limit_ = 0, next_poll_ = 0;
  const std::function<bool()>* stop_ = nullptr;
};

class Search {
  struct Node {
    Position position;
    Key key;
    Estimate estimate;
  };

  // Room for one trick's alternatives, kept from visit to visit.
  struct Level {
    std::vector<Trick> tricks;
    std::vector<Node> nodes;                 // where each trick leads
    std::vector<std::pair<int, int>> order;  // cost and index of those that may yet win
    int chosen = 0;
  };

 public:
  using Levels = std::array<Level, kMaxTricks>;

  // `tag` keeps this set-up's positions apart from the others in the table.
  Search(Bounds& bounds, std::span<const int> played, std::uint64_t tag, Table& table,
         Levels& levels, Effort& effort)
      : bounds_(bounds),
        board_(bounds.board),
        goals_(board_.goals),
        played_(played),
        tag_(tag),
        table_(table),
        levels_(levels),
        effort_(effort) {
    assert(tag < kTags);
  }

  // kOpen if `nodes` were not enough. A `seed` other than 0 shuffles moves that look alike.
  Outcome run(std::int64_t nodes, std::uint64_t seed);
  // The cards and the owners, after a win and before the levels are used again.
  void write_line(Win& win) const;

 private:
  Outcome explore(const Node& node);
  bool hopeful(Node& node);
  void note_lost(const Node& node);
  Key key(const Position& position) const;
  std::span<const int> stated(int trick) const;
  const Position& after(int tricks) const;

  Bounds& bounds_;
  const Board& board_;
  const Goals& goals_;
  const std::span<const int> played_;
  const std::uint64_t tag_;
  Table& table_;
  Levels& levels_;
  Effort& effort_;
  Node root_;
  std::int64_t limit_ = 0;
  std::uint64_t seed_ = 0;
  int length_ = 0;
};

}  // namespace crew
