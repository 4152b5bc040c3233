#include "search.hpp"

#include <algorithm>

#include "line.hpp"

namespace crew {
namespace {

// Looking ahead is the costly step, so tricks are weighed in batches, the likeliest first.
constexpr std::ptrdiff_t kBatch = 48;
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
    key.cards |= Cards{position.suits[suit].unplayed} << 9 * suit;
    key.rest |= Cards{position.suits[suit].ghosts} << 9 * suit;
  }
  const std::uint64_t turn = (position.trick + 1) * 8 + position.leader;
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
  const Key here = key(level.position);
  if (table_.contains(here)) return Outcome::kLost;
  effort_.nodes += 3;
  if (look_ahead(game_, level.position, level.outlook, scratch_)) return outcome;
  table_.insert(here);
  return Outcome::kLost;
}

Outcome Search::enter(int depth, const Trick& trick) {
  ++effort_.nodes;
  levels_[depth].chosen = trick;
  advance(game_, levels_[depth].position, trick, levels_[depth + 1].position);
  return size_up(depth + 1);
}

Outcome Search::explore(int depth) {
  Level& level = levels_[depth];
  std::vector<Trick>& tricks = level.tricks;
  list_tricks(game_, level.position, level.outlook, tricks);
  effort_.nodes += 1 + std::ssize(tricks) / 8;
  // The cards break ties, so that no library's sort can change the line.
  const auto rank = [](const Trick& trick) {
    return std::tuple(trick.score, trick.cards, trick.rank, trick.paid, trick.order[0]);
  };
  for (Trick& trick : tricks)
    trick.score =
        trick.score * 1024 + static_cast<int>(mix(trick.cards + trick.rank + seed_) & 1023);

  std::ptrdiff_t width = brief_.counting() ? 4 * kBatch : kBatch;
  for (auto batch = tricks.begin(); batch != tricks.end(); width *= 4) {
    const auto end = batch + std::min(width, tricks.end() - batch);
    std::ranges::nth_element(batch, end, tricks.end(), {}, rank);
    std::ranges::sort(batch, end, {}, rank);
    auto kept = batch;
    for (auto trick = batch; trick != end; ++trick) {
      const Outcome outcome = enter(depth, *trick);
      if (outcome == Outcome::kWon) return outcome;
      if (outcome == Outcome::kLost) continue;
      const int noise = seed_ ? trick->score & 15 : 0;
      trick->score = levels_[depth + 1].outlook.cost + noise;
      *kept++ = *trick;
    }
    std::ranges::sort(batch, kept, {}, rank);
    for (auto trick = batch; trick != kept; ++trick) {
      if (effort_.nodes >= limit_ || effort_.spent()) return Outcome::kOpen;
      Outcome outcome = enter(depth, *trick);
      if (outcome == Outcome::kOpen) outcome = explore(depth + 1);
      if (outcome != Outcome::kLost) return outcome;
    }
    batch = end;
  }
  table_.insert(key(level.position));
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
