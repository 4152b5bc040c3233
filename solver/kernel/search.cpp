#include "search.hpp"

#include <algorithm>

#include "line.hpp"

namespace crew {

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
  key.cards |= turn << kCards | tag_ << (64 - kLowTagBits);
  key.rest |= tag_ >> kLowTagBits << kCards;
  if (position.progress) key.rest ^= mix(position.progress);
  return key;
}

// The question's cards from this trick on.
std::span<const int> Search::stated(int trick) const {
  return played_.subspan(std::min<std::size_t>(trick * goals_.problem.seats, played_.size()));
}

// Whatever led to a position, the same tricks can follow it, so it need not be refuted twice.
void Search::note_lost(const Node& node) {
  if (goals_.settings.uses(Rule::kTable)) table_.insert(node.key);
}

bool Search::hopeful(Node& node) {
  if (table_.contains(node.key)) return false;
  effort_.nodes += 3;
  if (bounds_.may_be_won(node.position, node.estimate)) return true;
  note_lost(node);  // the bounds do not know the question, so this holds for every one
  return false;
}

Outcome Search::explore(const Node& node) {
  assert(node.position.trick < goals_.problem.tricks);
  Level& level = levels_[node.position.trick];
  const std::span<const int> forced = stated(node.position.trick);
  const bool literal = board_.literal(node.position, forced);
  list_tricks(board_, node.position, node.estimate, forced, level.tricks);
  const int count = static_cast<int>(level.tricks.size());
  if (std::ssize(level.nodes) < count) level.nodes.resize(count);
  effort_.nodes += 1 + count;

  // All keys come first, so that the table's cache lines arrive together.
  level.order.clear();
  for (int index = 0; index < count; ++index) {
    Node& next = level.nodes[index];
    advance(board_, node.position, level.tricks[index], literal, next.position);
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
  // With other cards than the stated ones, another question may yet win from here.
  if (forced.empty()) note_lost(node);
  return Outcome::kLost;
}

const Position& Search::after(int tricks) const {
  return tricks ? levels_[tricks - 1].nodes[levels_[tricks - 1].chosen].position : root_.position;
}

void Search::write_line(Win& win) const {
  assert(!board_.loose);
  Line line(board_, win.cards);
  for (int trick = 0; trick < length_; ++trick)
    line.add(after(trick), levels_[trick].tricks[levels_[trick].chosen], after(trick + 1));
  line.finish(after(length_));

  // Equals may have changed tricks since they were booked.
  Position real = after(length_);
  real.captured = {};
  for (int index = 0; index < std::ssize(win.cards); ++index)
    real.captured[after(index / goals_.problem.seats + 1).leader] |= bit(win.cards[index]);
  std::vector<Seats> owners;
  current_owners(goals_, real, owners);
  goals_.shares.pick(owners, win.owners);
}

}  // namespace crew
