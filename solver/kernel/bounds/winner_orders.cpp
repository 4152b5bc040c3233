// The game without cards: any seat may win any trick, within its limits.
#include <algorithm>

#include "bounds/limits.hpp"

namespace crew {
namespace {

constexpr int kMostTries = 20'000;  // beyond this the answer is yes, which is always safe

}  // namespace

bool WinnerOrders::possible(const Position& position, const Limits& limits) {
  if (!goals_.plain_counts && !goals_.plain_choices) return true;
  if (!known_) known_.emplace();
  position_ = position;
  limits_ = limits;
  steps_ = 0;
  return go_on();
}

bool WinnerOrders::go_on() {
  const int seats = goals_.problem.seats, trick = position_.trick;
  const int left = goals_.problem.tricks - trick;
  std::uint64_t tallies = trick, chances = 0;
  int owed = 0;
  for (int seat = 0; seat < seats; ++seat) {
    const int least = std::max(0, limits_.least[seat]);
    owed += least;
    tallies = tallies << 8 | least << 4 | std::min(left, limits_.most[seat]);
    chances = chances * 0x9E3779B97F4A7C15 + (limits_.may_win[seat] >> trick);
  }
  if (owed > left) return false;
  if (!left || ++steps_ > kMostTries) return true;
  const Key key{1, mix(position_.plain_progress + mix(tallies + mix(chances)))};
  if (const Entry* entry = known_->find(key)) return entry->won;

  // The seat that owes most tricks goes first.
  int first = 0;
  for (int seat = 1; seat < seats; ++seat)
    if (limits_.least[seat] > limits_.least[first]) first = seat;
  const std::vector<std::uint64_t> alive = position_.alive;
  const TrickSet number = 1u << trick;
  bool won = false;
  for (int turn = 0; turn < seats && !won; ++turn) {
    const int seat = (first + turn) % seats;
    if (!has(limits_.may_win[seat], trick) || limits_.most[seat] <= 0) continue;
    const auto book = [&](int step) {
      position_.won[seat] ^= number;
      position_.led[0] ^= number;  // these goals do not ask who leads
      position_.trick += step;
      limits_.least[seat] -= step;
      limits_.most[seat] -= step;
    };
    book(1);
    won = judge_plain_counts(goals_, position_) != Outcome::kLost && go_on();
    book(-1);
    position_.alive = alive;
  }
  known_->add(key).won = won;
  return won;
}

}  // namespace crew
