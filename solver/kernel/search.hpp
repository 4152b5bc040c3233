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

  void allow(std::int64_t more, std::function<bool()> interrupted) {
    limit_ = nodes + more;
    interrupted_ = std::move(interrupted);
    next_poll_ = nodes;
  }

  bool spent() {
    if (nodes >= next_poll_) {
      next_poll_ = nodes + kPollEvery;
      if (interrupted_()) limit_ = nodes;
    }
    return nodes >= limit_;
  }

 private:
  static constexpr std::int64_t kPollEvery = 20'000;
  std::int64_t limit_ = 0, next_poll_ = 0;
  std::function<bool()> interrupted_;
};

class Search {
 public:
  // `id` keeps this set-up's positions apart from the others in the table.
  Search(const Board& board, std::uint64_t id, Table& table, Effort& effort)
      : board_(board), goals_(board.goals), id_(id), table_(table), effort_(effort) {}

  // kOpen if `nodes` were not enough. A `seed` other than 0 shuffles moves that look alike.
  Outcome run(std::int64_t nodes, std::uint64_t seed);

  // After a win.
  std::vector<int> cards() const;
  std::vector<int> owners() const;

 private:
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

  Outcome explore(const Node& node);
  bool hopeful(Node& node);
  Key key(const Position& position) const;
  const Position& after(int tricks) const;

  const Board& board_;
  const Goals& goals_;
  const std::uint64_t id_;
  Table& table_;
  Effort& effort_;
  Node root_;
  std::array<Level, kMaxTricks> levels_;
  Bounds bounds_{board_};
  std::int64_t limit_ = 0;
  std::uint64_t seed_ = 0;
  int length_ = 0;
};

}  // namespace crew
