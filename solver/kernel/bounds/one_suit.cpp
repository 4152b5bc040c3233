#include "bounds/one_suit.hpp"

#include <algorithm>

namespace crew {
namespace {

constexpr std::size_t kCached = 1024;

int left(std::uint32_t allowance, int seat) { return allowance >> 4 * seat & 15; }
std::uint32_t spend(std::uint32_t allowance, int seat, int cards) {
  assert(cards <= left(allowance, seat));
  return allowance - (cards << 4 * seat);
}

}  // namespace

SuitGames::SuitGames(const Board& board) : board_(board), goals_(board.goals) {}

bool SuitGames::winnable(int suit, const Position& position, Shape& shape) {
  if (known_.empty()) known_.resize(kCached);
  suit_ = suit_cards(suit);
  ghosts_ = position.ghosts & suit_;
  trumpers_ = 0;
  face_down_ = 0;
  Allowance allowance = 0;
  for (int seat = 0; seat < shape.seats; ++seat) {
    if (shape.hand[seat] & kRockets) trumpers_ |= 1u << seat;
    const Cards held = shape.hand[seat] & suit_, hidden = held & shape.face_down;
    face_down_ |= hidden;
    // With a card still to turn up, JARVIS can also shed other suits on this one's rounds.
    allowance |= std::min(hidden ? kMaxTricks : shape.discards(seat, suit), size(held)) << 4 * seat;
  }
  setting_ = (ghosts_ >> 9 * suit | face_down_ >> 9 * suit << 9) << 8 | trumpers_ << 3 | (suit + 1);
  return win(position.unplayed & suit_, allowance);
}

bool SuitGames::win(Cards cards, Allowance allowance) {
  if (!(cards & goals_.needed)) return true;
  const std::uint64_t key =
      setting_ << 30 | (cards >> lowest(suit_)) << 21 | std::uint64_t{allowance} << 1;
  const std::size_t slot = key * 0x9E3779B97F4A7C15 >> 32 & (kCached - 1);
  if ((known_[slot] | 1) == (key | 1)) return known_[slot] & 1;

  bool won = win_by_discard(cards, allowance);
  for (int seat = 0; seat < goals_.problem.seats && !won; ++seat) {
    const Cards held = cards & board_.layout.later.held[seat], shown = held & ~face_down_;
    for (int card : each(held & ~goals_.barred[seat])) {
      const int rank = highest(bit(card) | (ghosts_ & board_.equivalents.equals(card)));
      if ((won = follow(0, seat, rank, cards, bit(card), allowance))) break;
    }
    if (!won && has(trumpers_, seat) && !(shown & goals_.needed) &&
        size(shown) <= left(allowance, seat))
      won = follow(0, seat, kCards, cards & ~shown, 0, spend(allowance, seat, size(shown)));
  }
  known_[slot] = key | won;
  return won;
}

// A task card can be thrown on another suit's trick, which some other seat wins.
bool SuitGames::win_by_discard(Cards cards, Allowance allowance) {
  for (int seat = 0; seat < goals_.problem.seats; ++seat) {
    if (!left(allowance, seat)) continue;
    Cards unwanted = kAllCards;
    for (int other = 0; other < goals_.problem.seats; ++other)
      if (other != seat) unwanted &= goals_.barred[other];
    for (int card : each(cards & goals_.needed & board_.layout.later.held[seat] & ~unwanted))
      if (!(goals_.before[card] & cards & goals_.needed) &&
          win(cards ^ bit(card), spend(allowance, seat, 1)))
        return true;
  }
  return false;
}

// Completes a round that `winner` takes with `rank`. Other cards are shed only to run out.
bool SuitGames::follow(int seat, int winner, int rank, Cards before, Cards played,
                       Allowance allowance) {
  if (seat == winner) ++seat;
  if (seat == goals_.problem.seats) {
    const Cards after = before & ~played;
    for (int card : each(played & goals_.late))
      if (goals_.before[card] & after & goals_.needed) return false;
    return played && win(after, allowance);
  }
  const Cards held = before & board_.layout.later.held[seat], shown = held & ~face_down_;
  for (int card : each(held & below(rank) & ~goals_.barred[winner]))
    if (follow(seat + 1, winner, rank, before, played | bit(card), allowance)) return true;
  return !(shown & goals_.needed) && size(shown) <= left(allowance, seat) &&
         follow(seat + 1, winner, rank, before & ~shown, played,
                spend(allowance, seat, size(shown)));
}

}  // namespace crew
