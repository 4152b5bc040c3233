// Alpha-beta over whole tricks, for one set-up. Everybody plays for the same side, so every node
// maximises, and with the window closed on "all goals met" the first winning trick is a cut-off.
#pragma once

#include "problem/effort.hpp"
#include "search/table.hpp"
#include "search/tricks.hpp"

namespace crew {

class Search {
  // A trick that may yet win.
  struct Hope {
    int trick;
    Key key;
    bool weighed;  // or else the table gave its cost, and `estimate` has no more than that
    Estimate estimate;
  };

  // Room for one trick's alternatives, kept from visit to visit.
  struct Level {
    std::vector<Trick> tricks;
    std::vector<Hope> hopes;
    std::vector<std::uint64_t> order;  // a hope's cost above its index
    int chosen = 0;
    Position next;  // where the chosen trick leads
  };

 public:
  using Levels = std::array<std::array<Level, kMaxTricks>, kGames>;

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
    assert(!(tag >> kTagBits));
  }

  // kOpen if `nodes` were not enough. A `seed` other than 0 shuffles moves that look alike. With
  // `guided`, a position is entered only if it can be won in the easier games.
  Outcome run(std::int64_t nodes, std::uint64_t seed, bool guided);
  // With true ranks, which can matter as much as the lead, as when one seat must win a whole suit.
  bool loosely_lost(std::int64_t nodes, std::uint64_t seed);
  // The cards and the owners, after a win and before the levels are used again.
  void write_line(Win& win) const;

 private:
  bool has_loose_game() const;
  template <Game>
  Outcome dive(std::int64_t nodes, std::uint64_t seed);
  template <Game>
  Outcome look_up(Position& position, Hope& hope);
  template <Game>
  Outcome enter(Position& position, Hope& hope);
  Outcome ask_easier_games(const Position& position);
  template <Game>
  Outcome explore(const Position& position, const Estimate& estimate);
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
  Position root_, roughened_;
  std::int64_t limit_ = 0;
  std::uint64_t seed_ = 0;
  bool rough_ = false, loose_ = false;  // the easier games that guide this dive
  int length_ = 0;
};

}  // namespace crew
