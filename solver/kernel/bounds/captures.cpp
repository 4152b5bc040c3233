// Each card ends with one seat or is left over, and each trick has one card of every hand. So what
// one seat must capture limits the others, and ties its cards to its tricks.
#include <algorithm>

#include "bounds/limits.hpp"

namespace crew {
namespace {

class Captures {
 public:
  Captures(const Goals& goals, const Position& position, const Holdings& holdings, Limits& limits)
      : goals_(goals),
        position_(position),
        holdings_(holdings),
        limits_(limits),
        seats_(goals.problem.seats),
        sets_(goals.counted) {}

  bool tighten() {
    for (int round = 0; round < 2; ++round) {
      if (!place_cards()) return false;
      const BySeat<Cards> barred = limits_.barred;
      const Cards needed = limits_.needed;
      for (std::size_t set = 0; set < sets_.size(); ++set) begin(set);
      for (int pass = 0; pass < 2; ++pass) {
        for (const Goals::Rivalry& rivalry : goals_.rivalries) compare(rivalry);
        for (std::size_t set = 0; set < sets_.size(); ++set)
          if (!share_out(set)) return false;
        if (goals_.rivalries.empty()) break;
      }
      for (std::size_t set = 0; set < sets_.size(); ++set) conclude(set);
      if (limits_.barred == barred && limits_.needed == needed) break;
    }
    for (int seat = 0; seat < seats_; ++seat) count_tricks(seat);
    return true;
  }

 private:
  // How many more cards of a set a seat captures.
  struct Range {
    int now, least, most;
  };

  Cards available(int seat) const {
    return limits_.most[seat] ? position_.unplayed & ~limits_.barred[seat] : 0;
  }

  // A card that must be played, and that only one seat may take, is that seat's.
  bool place_cards() {
    Cards once = 0, twice = 0;
    for (int seat = 0; seat < seats_; ++seat) {
      twice |= once & available(seat);
      once |= available(seat);
    }
    const Cards homeless = position_.unplayed & ~once;
    if (homeless & (limits_.needed | ~holdings_.may_remain)) return false;
    if (size(homeless) > size(goals_.problem.deck) - seats_ * goals_.problem.tricks) return false;
    const Cards played = limits_.needed | ~holdings_.may_remain;
    for (int seat = 0; seat < seats_; ++seat) sure_[seat] = available(seat) & ~twice & played;
    return true;
  }

  void begin(std::size_t set) {
    const Goals::Counted& counted = sets_[set];
    for (int seat = 0; seat < seats_; ++seat) {
      const Cards cards = counted.cards & available(seat);
      const int now = size(counted.cards & position_.captured[seat]);
      int most = std::min(size(cards), counted.high[seat] - now);
      if (counted.low[seat] > now && most > limits_.most[seat])
        most = std::min(most, room(cards, limits_.most[seat]));
      ranges_[set][seat] = {now, std::max(size(cards & sure_[seat]), counted.low[seat] - now),
                            most};
    }
  }

  // How many of the cards fit into so many tricks.
  int room(Cards cards, int tricks) const {
    int count = 0;
    for (int seat = 0; seat < seats_; ++seat)
      count += std::min(holdings_.most(seat, cards), tricks);
    return count;
  }

  void compare(const Goals::Rivalry& rivalry) {
    Range& more = ranges_[rivalry.more][rivalry.ahead];
    Range& less = ranges_[rivalry.less][rivalry.behind];
    const int margin = rivalry.margin - more.now + less.now;
    more.least = std::max(more.least, less.least + margin);
    less.most = std::min(less.most, more.most - margin);
  }

  bool share_out(std::size_t set) {
    const Cards cards = sets_[set].cards & position_.unplayed;
    const int left_over = size(goals_.problem.deck) - seats_ * goals_.problem.tricks;
    const int played =
        size(cards) - std::min(left_over, size(cards & holdings_.may_remain & ~limits_.needed));
    const auto ranges = std::span(ranges_[set]).first(seats_);
    int least = 0, most = 0;
    for (const Range& range : ranges) {
      least += range.least;
      most += range.most;
    }
    for (Range& range : ranges) {
      const int others_least = least - range.least, others_most = most - range.most;
      range.least = std::max(range.least, played - others_most);
      range.most = std::min(range.most, size(cards) - others_least);
      if (range.least > range.most) return false;
    }
    return true;
  }

  void conclude(std::size_t set) {
    for (int seat = 0; seat < seats_; ++seat) {
      const Range& range = ranges_[set][seat];
      const Cards cards = sets_[set].cards & available(seat);
      if (range.most == size(cards & sure_[seat])) {
        limits_.barred[seat] |= cards & ~sure_[seat];
      } else if (range.least == size(cards)) {
        limits_.needed |= cards;
        for (int other = 0; other < seats_; ++other)
          if (other != seat) limits_.barred[other] |= cards;
      }
    }
  }

  void count_tricks(int seat) {
    int& least = limits_.least[seat];
    const Cards cards = available(seat);
    for (int other = 0; other < seats_; ++other) {
      least = std::max(least, holdings_.fewest(other, sure_[seat]));
      limits_.most[seat] = std::min(limits_.most[seat], holdings_.most(other, cards));
    }
    // Sets with no card in common need room side by side.
    Cards apart = 0;
    int total = 0;
    for (std::size_t set = 0; set < sets_.size(); ++set) {
      const Cards counted = sets_[set].cards & cards;
      const int wanted = ranges_[set][seat].least;
      if (wanted <= 0) continue;
      while (least <= kMaxTricks && room(counted, least) < wanted) ++least;
      if (counted & apart) continue;
      apart |= counted;
      total += wanted;
    }
    least = std::max(least, (total + size(sure_[seat] & ~apart) + seats_ - 1) / seats_);
  }

  const Goals& goals_;
  const Position& position_;
  const Holdings& holdings_;
  Limits& limits_;
  const int seats_;
  const std::vector<Goals::Counted>& sets_;
  BySeat<Cards> sure_;
  std::array<BySeat<Range>, Goals::kMostCounted> ranges_;
};

}  // namespace

bool limit_captures(const Goals& goals, const Position& position, const Holdings& holdings,
                    Limits& limits) {
  return Captures(goals, position, holdings, limits).tighten();
}

}  // namespace crew
