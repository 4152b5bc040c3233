#include "search/shares.hpp"

#include <algorithm>

namespace crew {

Shares::Shares(const Option& option, int seats) : seats_(seats) {
  for (const auto& share : option.shares) {
    BySeats& room = room_.emplace_back();
    for (Seats set = 1; set < 1u << seats; ++set)
      room[set] = static_cast<std::uint8_t>(room[set & (set - 1)] + share[lowest(set)]);
  }
}

// Hall's theorem: a share can be met unless some set of seats is the only home of more duties
// than it takes.
bool Shares::narrow(std::span<Seats> owners) const {
  const Seats sets = 1u << seats_;
  BySeats bound{};
  for (Seats seats : owners) {
    if (!seats) return false;
    for (Seats set = seats; set < sets; set = (set + 1) | seats) ++bound[set];
  }
  if (room_.empty()) return true;

  BySeats spare{};
  bool possible = false;
  for (const BySeats& room : room_) {
    std::uint8_t over = 0;
    for (std::size_t set = 0; set < room.size(); ++set) over |= bound[set] > room[set];
    if (over) continue;
    possible = true;
    for (std::size_t set = 0; set < room.size(); ++set) spare[set] |= room[set] - bound[set];
  }
  if (!possible) return false;
  // Seats that are full under every possible share take no duty that has another home.
  for (Seats set = 1; set < sets - 1; ++set)
    if (!spare[set])
      for (Seats& seats : owners)
        if (seats & ~set) seats &= ~set;
  return true;
}

// A trick has one winner, who gets one card a seat.
int Shares::tricks_needed(const BySeat<int>& done) const {
  int fewest = kNoLimit;
  for (const BySeats& room : room_) {
    int tricks = 0;
    for (int seat = 0; seat < seats_; ++seat)
      tricks += (std::max(0, room[1u << seat] - done[seat]) + seats_ - 1) / seats_;
    fewest = std::min(fewest, tricks);
  }
  return fewest;
}

void Shares::pick(std::span<Seats> owners, std::vector<int>& chosen) const {
  chosen.clear();
  std::vector<Seats> trial;
  for (std::size_t duty = 0; duty < owners.size(); ++duty) {
    for (int seat : each(owners[duty])) {
      if (single(owners[duty])) break;
      trial.assign(owners.begin(), owners.end());
      trial[duty] = 1u << seat;
      if (narrow(trial)) owners[duty] = 1u << seat;
    }
    assert(single(owners[duty]));
    chosen.push_back(lowest(owners[duty]));
  }
}

}  // namespace crew
