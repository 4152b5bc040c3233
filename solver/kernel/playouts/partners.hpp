// The kinds of partner that a player may have, and what their choices so far tell of them.
#pragma once

#include "playouts/dice.hpp"
#include "playouts/players.hpp"

namespace crew {

struct Kind {
  Manner manner;
  float read_heat;  // for the chance of its past choices
  double share;     // of people
};

// Habits are trained to try things, and play better when they keep nearer to their favourite. But
// an adviser often departs from them, to its gain. Even a careless player minds a task on the
// table.
inline constexpr Kind kKinds[] = {{{kExpert, 0.4f, 0.1f}, 1.2f, 0.1},
                                  {{kExpert, 2, 0.2f}, 2.5f, 0.2},
                                  {{kNovice, 0.7f, 0.1f}, 1.2f, 0.35},
                                  {{kNovice, 1.5f, 0.2f}, 2.5f, 0.35}};
constexpr int kKindCount = std::size(kKinds);

class Evidence {
 public:
  // Hears all that `players` recall with these hands, for the player in seat `me`.
  Evidence(const Habits& habits, const Problem& problem, Players& players, const Hands& hands,
           int me, Dice& dice);

  // The chance of those choices.
  double weight() const;
  Seating seating(Dice& dice) const;

 private:
  // What a whole table may be like. Each is a bit of a table's number.
  enum Trait { kAdvised = 1, kByLot = 2, kQuiet = 4, kTables = 8 };
  using ByKind = std::array<double, kKindCount>;

  int hear(const Habits& habits, Choice& choice, std::uint64_t made, Dice& dice);
  ByKind kinds(int table, int seat) const;
  int player(int seat) const { return seat == dummy_ ? commander_ : seat; }

  Hands hands_;
  int me_, seats_, commander_, dummy_ = -1;
  BySeat<ByKind> picks_, shows_, cards_;
  BySeat<double> lots_;
  bool shown_ = false;  // by a partner
  std::array<double, kTables> tables_{};
};

}  // namespace crew
