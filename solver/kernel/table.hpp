// The transposition table: positions that are known to be lost. Forgetting one costs only time.
#pragma once

#include <algorithm>
#include <vector>

#include "cards.hpp"

namespace crew {

// A key has room for this many set-ups: 17 bits beside the cards, and 24 beside the ghosts.
constexpr int kLowTagBits = 17;
constexpr std::uint64_t kTags = std::uint64_t{1} << (kLowTagBits + 64 - kCards);

struct Key {
  std::uint64_t cards = 0;  // the reduced unplayed cards, the trick, the leader and the tag
  std::uint64_t rest = 0;   // the ghosts, mixed with a hash of the counts if there are any
  bool operator==(const Key&) const = default;
};

class Table {
 public:
  bool contains(const Key& key) const {
    const Bucket& bucket = buckets_[index(key)];
    bool found = false;
    for (const Key& entry : bucket.keys)
      found |= !((entry.cards ^ key.cards) | (entry.rest ^ key.rest));
    return found;
  }

  void prefetch([[maybe_unused]] const Key& key) const {
#ifdef __GNUC__
    __builtin_prefetch(&buckets_[index(key)]);
#endif
  }

  void insert(const Key& key) {
    if (++stored_ > 2 * buckets_.size() && buckets_.size() < kMostBuckets) grow();
    place(key);
  }

 private:
  struct alignas(64) Bucket {
    std::array<Key, 4> keys{};
  };
  static constexpr std::size_t kMostBuckets = std::size_t{1} << 20;  // 64 MB

  std::size_t index(const Key& key) const {
    return mix(key.cards + key.rest * 0x9E3779B97F4A7C15) & (buckets_.size() - 1);
  }

  // The position with the fewest cards gives way: it is the cheapest to work out again.
  void place(const Key& key) {
    auto& keys = buckets_[index(key)].keys;
    int smallest = (kCards + 1) * 4;
    for (int i = 0; i < 4; ++i)
      smallest = std::min(smallest, size(keys[i].cards & kAllCards) * 4 + i);
    keys[smallest % 4] = key;
  }

  // Most deals need a few hundred entries, and clearing a large table would cost more than they do.
  void grow() {
    std::vector<Bucket> old(buckets_.size() * 4);
    old.swap(buckets_);
    for (const Bucket& bucket : old)
      for (const Key& key : bucket.keys)
        if (key.cards) place(key);
  }

  std::vector<Bucket> buckets_ = std::vector<Bucket>(256);
  std::size_t stored_ = 0;
};

}  // namespace crew
