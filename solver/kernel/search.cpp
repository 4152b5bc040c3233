#include "search.hpp"

#include <algorithm>

#include "line.hpp"

namespace crew {
namespace {

constexpr int kSetUpBits = 17;

}  // namespace

Outcome Search::run(std::int64_t nodes, std::uint64_t seed) {
  limit_ = effort_.nodes + nodes;
  seed_ = seed;
  levels_[0].position = opening(brief_);
  const Outcome outcome = size_up(0);
  return outcome == Outcome::kOpen ? explore(0) : outcome;
}

Key Search::key(const Position& position) const {
  Key key;
  for (int suit = 0; suit < kSuits; ++suit) {
    const SuitKey reduced = game_.kinship.reduce(suit, position.unplayed, position.ghosts);
    key.cards |= Cards{reduced.unplayed} << 9 * suit;
    key.rest |= Cards{reduced.ghosts} << 9 * suit;
  }
  const std::uint64_t turn = (position.trick + 1) * 8 + (game_.loose ? kMaxSeats : position.leader);
  key.cards |= turn << kCards | id_ << (64 - kSetUpBits);
  key.rest |= id_ >> kSetUpBits << kCards;
  if (position.progress) key.rest ^= mix(position.progress);
  return key;
}

// Everything that can be said of a position without playing on.
Outcome Search::size_up(int depth) {
  Level& level = levels_[depth];
  const Outcome outcome = judge(brief_, level.position);
  length_ = depth;
  if (outcome != Outcome::kOpen) return outcome;
  level.key = key(level.position);
  if (table_.contains(level.key)) return Outcome::kLost;
  effort_.nodes += 3;
  if (lookout_.look_ahead(level.position, level.outlook)) return outcome;
  table_.insert(level.key);
  return Outcome::kLost;
}

void Search::enter(int depth, const Trick& trick) {
  ++effort_.nodes;
  levels_[depth].chosen = trick;
  advance(game_, levels_[depth].position, trick, levels_[depth + 1].position);
}

Outcome Search::explore(int depth) {
  Level &level = levels_[depth], &next = levels_[depth + 1];
  std::vector<Trick>& tricks = level.tricks;
  list_tricks(game_, level.position, level.outlook, tricks);
  effort_.nodes += 1 + std::ssize(tricks) / 8;
  level.children.clear();
  for (int index = 0; index < std::ssize(tricks); ++index) {
    const Trick& trick = tricks[index];
    enter(depth, trick);
    const Outcome outcome = size_up(depth + 1);
    if (outcome == Outcome::kWon) return outcome;
    if (outcome == Outcome::kLost) continue;
    // Restarts stray from the best-looking order by 16 to 128 points, in turn.
    const int chance = static_cast<int>(mix(trick.cards + trick.rank + seed_) & 255);
    const int noise = seed_ ? chance << (4 + seed_ % 4) >> 8 : 0;
    level.children.push_back({next.outlook.cost + noise, index, next.key, next.outlook});
  }
  // No two are equal, so every library's sort gives the same line.
  std::ranges::sort(level.children, {}, [](const Child& c) { return std::pair(c.cost, c.trick); });
  for (const Child& child : level.children) {
    if (effort_.nodes >= limit_ || effort_.spent()) return Outcome::kOpen;
    if (table_.contains(child.key)) continue;
    enter(depth, tricks[child.trick]);
    if (brief_.counting()) judge(brief_, next.position);  // for the ways that are still alive
    next.key = child.key;
    next.outlook = child.outlook;
    if (const Outcome outcome = explore(depth + 1); outcome != Outcome::kLost) return outcome;
  }
  table_.insert(level.key);
  return Outcome::kLost;
}

std::vector<int> Search::cards() const {
  Line line(game_);
  for (int depth = 0; depth < length_; ++depth)
    line.add(levels_[depth].position, levels_[depth].chosen, levels_[depth + 1].position);
  return line.finish(levels_[length_].position);
}

std::vector<int> Search::owners() const {
  // Kin may have changed tricks since they were booked.
  Position real = levels_[length_].position;
  real.captured = {};
  const std::vector<int> line = cards();
  for (int index = 0; index < std::ssize(line); ++index)
    real.captured[levels_[index / brief_.problem.seats].chosen.winner] |= bit(line[index]);
  std::vector<Seats> owners;
  current_owners(brief_, real, owners);
  return brief_.shares.pick(std::move(owners));
}

}  // namespace crew
