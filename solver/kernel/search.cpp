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
  root_.position = opening(goals_);
  length_ = 0;
  if (const Outcome outcome = judge(goals_, root_.position); outcome != Outcome::kOpen)
    return outcome;
  root_.key = key(root_.position);
  return hopeful(root_) ? explore(root_) : Outcome::kLost;
}

Key Search::key(const Position& position) const {
  Key key;
  for (int suit = 0; suit < kSuits; ++suit) {
    const SuitKey reduced = board_.equivalents.reduce(suit, position.unplayed, position.ghosts);
    key.cards |= Cards{reduced.unplayed} << 9 * suit;
    key.rest |= Cards{reduced.ghosts} << 9 * suit;
  }
  const std::uint64_t turn =
      (position.trick + 1) * 8 + (board_.loose ? kMaxSeats : position.leader);
  key.cards |= turn << kCards | id_ << (64 - kSetUpBits);
  key.rest |= id_ >> kSetUpBits << kCards;
  if (position.progress) key.rest ^= mix(position.progress);
  return key;
}

bool Search::hopeful(Node& node) {
  if (table_.contains(node.key)) return false;
  effort_.nodes += 3;
  if (bounds_.may_be_won(node.position, node.estimate)) return true;
  table_.insert(node.key);
  return false;
}

Outcome Search::explore(const Node& node) {
  Level& level = levels_[node.position.trick];
  list_tricks(board_, node.position, node.estimate, level.tricks);
  const int count = static_cast<int>(level.tricks.size());
  if (std::ssize(level.nodes) < count) level.nodes.resize(count);
  effort_.nodes += 1 + count;

  // All keys come first, so that the table's cache lines arrive together.
  level.order.clear();
  for (int index = 0; index < count; ++index) {
    Node& next = level.nodes[index];
    advance(board_, node.position, level.tricks[index], next.position);
    const Outcome outcome = judge(goals_, next.position);
    if (outcome == Outcome::kWon) {
      level.chosen = index;
      length_ = next.position.trick;
      return outcome;
    }
    if (outcome == Outcome::kLost) continue;
    table_.prefetch(next.key = key(next.position));
    level.order.emplace_back(0, index);
  }
  std::erase_if(level.order,
                [&](const auto& entry) { return !hopeful(level.nodes[entry.second]); });
  for (auto& [cost, index] : level.order) {
    // Restarts stray from the best-looking order by 16 to 128 points, in turn.
    const Trick& trick = level.tricks[index];
    const int chance = static_cast<int>(mix(trick.cards + trick.rank + seed_) & 255);
    cost = level.nodes[index].estimate.cost + (seed_ ? chance << (4 + seed_ % 4) >> 8 : 0);
  }
  std::ranges::sort(level.order);

  for (const auto& [cost, index] : level.order) {
    if (effort_.nodes >= limit_ || effort_.spent()) return Outcome::kOpen;
    if (table_.contains(level.nodes[index].key)) continue;
    level.chosen = index;
    if (const Outcome outcome = explore(level.nodes[index]); outcome != Outcome::kLost)
      return outcome;
  }
  table_.insert(node.key);
  return Outcome::kLost;
}

const Position& Search::after(int tricks) const {
  return tricks ? levels_[tricks - 1].nodes[levels_[tricks - 1].chosen].position : root_.position;
}

std::vector<int> Search::cards() const {
  Line line(board_);
  for (int trick = 0; trick < length_; ++trick)
    line.add(after(trick), levels_[trick].tricks[levels_[trick].chosen], after(trick + 1));
  return line.finish(after(length_));
}

std::vector<int> Search::owners() const {
  // Equals may have changed tricks since they were booked.
  Position real = after(length_);
  real.captured = {};
  const std::vector<int> line = cards();
  for (int index = 0; index < std::ssize(line); ++index)
    real.captured[after(index / goals_.problem.seats + 1).leader] |= bit(line[index]);
  std::vector<Seats> owners;
  current_owners(goals_, real, owners);
  return goals_.shares.pick(std::move(owners));
}

}  // namespace crew
