// The transposition table: what is known of a position, for every leader at once. Forgetting it
// costs only time.
#pragma once

#include <algorithm>
#include <vector>

#include "problem/cards.hpp"

namespace crew {

constexpr int kTagBits = 19;

struct Key {
  Cards unplayed = 0;
  std::uint64_t rest = 0;  // the ghosts, the trick and the set-up's tag, mixed with any counts
};

// In place of a leader: the position in the loose game.
constexpr int kAnybody = kMaxSeats;

struct Entry {
  static constexpr int kMostCost = (1 << 12) - 1;
  static constexpr Seats kEverybody = below(kAnybody + 1);

  std::uint64_t unplayed : kCards = 0;
  std::uint64_t cost : 12 = 0;
  std::uint64_t lost : kAnybody + 1 = 0, won : kAnybody + 1 = 0;  // by leader
  std::uint64_t rest = 0;
};

class Table {
 public:
  // Null if the position is new. The entry lasts until the next is added.
  Entry* find(const Key& key) {
    auto& entries = buckets_[index(key)].entries;
    unsigned found = 0;
    for (int i = 0; i < 4; ++i)
      found |= unsigned{!((entries[i].unplayed ^ key.unplayed) | (entries[i].rest ^ key.rest))}
               << i;
    return found ? &entries[lowest(found)] : nullptr;
  }

  // The key must be new.
  Entry& add(const Key& key) {
    if (++stored_ > 2 * buckets_.size() && buckets_.size() < kMostBuckets) grow();
    return room_for(key) = {.unplayed = key.unplayed & kAllCards, .rest = key.rest};
  }

 private:
  struct alignas(64) Bucket {
    std::array<Entry, 4> entries{};
  };
  static constexpr std::size_t kMostBuckets = std::size_t{1} << 20;  // 64 MB

  std::size_t index(const Key& key) const {
    const std::uint64_t sum = key.unplayed * 0xBF58476D1CE4E5B9 + key.rest;
    return (sum ^ sum >> 32) * 0x9E3779B97F4A7C15 >> 40 & (buckets_.size() - 1);
  }

  // The position with the fewest cards gives way: it is the cheapest to work out again.
  Entry& room_for(const Key& key) {
    auto& entries = buckets_[index(key)].entries;
    int smallest = (kCards + 1) * 4;
    for (int i = 0; i < 4; ++i) smallest = std::min(smallest, size(entries[i].unplayed) * 4 + i);
    return entries[smallest % 4];
  }

  // Most deals need a few hundred entries, and clearing a large table would cost more than they do.
  void grow() {
    std::vector<Bucket> old(buckets_.size() * 4);
    old.swap(buckets_);
    for (const Bucket& bucket : old)
      for (const Entry& entry : bucket.entries)
        if (entry.unplayed) room_for({entry.unplayed, entry.rest}) = entry;
  }

  std::vector<Bucket> buckets_ = std::vector<Bucket>(256);
  std::size_t stored_ = 0;
};

}  // namespace crew
