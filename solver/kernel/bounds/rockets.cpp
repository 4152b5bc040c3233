// A rocket wins its trick, falls to a higher one of another seat, or is left over. There are so few
// ways for all four that each can be held against the goals.
#include <algorithm>

#include "bounds/limits.hpp"

namespace crew {
namespace {

class RocketPlans {
 public:
  RocketPlans(const Board& board, const Position& position, const Holdings& holdings,
              Limits& limits)
      : board_(board),
        goals_(board.goals),
        position_(position),
        limits_(limits),
        rockets_(position.unplayed & kRockets),
        spare_(holdings.spare) {
    fewest_wins_.fill(kNoLimit);
  }

  bool tighten() {
    Cards able = 0;
    for (int rocket : each(rockets_)) {
      const int seat = board_.holder(rocket);
      able |= bit(rocket) & ~(limits_.barred[seat] | limits_.no_win[seat]);
    }
    const Cards bound = limits_.must_win & rockets_;
    if (bound & ~able) return false;
    for (Cards free = able & ~bound, some = free;; some = (some - 1) & free) {
      try_winners(bound | some);
      if (!some) break;
    }
    if (fewest_wins_[0] == kNoLimit) return false;
    for (int seat = 0; seat < goals_.problem.seats; ++seat) {
      limits_.least[seat] = std::max(limits_.least[seat], fewest_wins_[seat]);
      limits_.barred[seat] |= rockets_ & ~may_capture_[seat];
      limits_.no_win[seat] |= rockets_ & ~may_win_;
    }
    limits_.needed |= rockets_ & ~may_win_ & ~may_remain_;
    return true;
  }

 private:
  void try_winners(Cards winners) {
    winners_ = winners;
    captured_ = {};
    for (int rocket : each(winners)) {
      const int seat = board_.holder(rocket);
      captured_[seat] |= bit(rocket);
      if (size(captured_[seat]) > limits_.most[seat]) return;
      players_[rank_of(rocket) - 1] = 1u << seat;
    }
    place(rockets_ & ~winners, 0);
  }

  void place(Cards losers, Cards left_over) {
    if (!losers) return note(left_over);
    const int loser = lowest(losers), holder = board_.holder(loser);
    losers ^= bit(loser);
    if (spare_[holder] && !has(limits_.needed, loser)) {
      --spare_[holder];
      place(losers, left_over | bit(loser));
      ++spare_[holder];
    }
    for (int winner : each(winners_)) {
      const int seat = board_.holder(winner);
      const Cards ranks = bit(winner) | (position_.ghosts & board_.equivalents.equals(winner));
      Seats& players = players_[rank_of(winner) - 1];
      if (highest(ranks) < loser || has(players, holder) || has(limits_.barred[seat], loser))
        continue;
      players ^= 1u << holder;
      captured_[seat] ^= bit(loser);
      place(losers, left_over);
      captured_[seat] ^= bit(loser);
      players ^= 1u << holder;
    }
  }

  // Whether the count can still come out right, with the colour cards falling as it likes.
  bool allows(const Objective& objective) const {
    const Count& count = objective.count;
    const Cards colours = position_.unplayed & ~kRockets;
    Cards ours = 0;
    for (int seat : each(count.winners)) ours |= captured_[seat];
    int least = 0, most = kNoLimit;
    switch (count.kind) {
      case Count::kCaptured:
        least = size(ours & count.cards);
        most = least + size(colours & count.cards);
        break;
      case Count::kTricks: {
        const Cards winning = goals_.problem.filters[count.filter].winning;
        most = size(winning & ((ours & winners_) | colours));
        if (!(future(goals_.problem, position_) & ~count.among))
          least = size(ours & winners_ & winning_cards(goals_.problem, count));
        break;
      }
    }
    const int now = tally(goals_, position_, count).now;
    return now + least <= objective.high && now + most >= objective.low;
  }

  void note(Cards left_over) {
    for (const Objective* objective : goals_.rocket_counts)
      if (!allows(*objective)) return;
    may_win_ |= winners_;
    may_remain_ |= left_over;
    for (int seat = 0; seat < goals_.problem.seats; ++seat) {
      may_capture_[seat] |= captured_[seat];
      fewest_wins_[seat] = std::min(fewest_wins_[seat], size(captured_[seat] & winners_));
    }
  }

  const Board& board_;
  const Goals& goals_;
  const Position& position_;
  Limits& limits_;
  const Cards rockets_;
  // The plan in hand.
  BySeat<int> spare_;
  Cards winners_ = 0;
  BySeat<Cards> captured_{};
  std::array<Seats, size(kRockets)> players_{};  // who plays a rocket to the trick that this wins
  // What some plan that fits allows.
  Cards may_win_ = 0, may_remain_ = 0;
  BySeat<Cards> may_capture_{};
  BySeat<int> fewest_wins_;
};

}  // namespace

bool limit_rockets(const Board& board, const Position& position, const Holdings& holdings,
                   Limits& limits) {
  return !(position.unplayed & kRockets) ||
         RocketPlans(board, position, holdings, limits).tighten();
}

}  // namespace crew
