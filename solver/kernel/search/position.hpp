// A game between two tricks, and how a trick changes it.
//
// A position stands for many real ones, because two choices are put off until they matter.
//
// Ghosts. A seat that loses a trick with one of several equals is booked as playing the
// highest that loses, which stays behind as a ghost. The seat may later win with the ghost; the
// next lower equal then takes its place in the earlier trick, and loses there all the more.
//
// Credits. A seat that throws a neutral card earns a credit and keeps its cards.
// It may later run out of a suit by paying a credit for each card; those were the ones thrown.
// Losing a card earlier never makes a later play illegal.
//
// Each booking can be made real (line.cpp), and each real line has a booking, so no verdict
// changes.
//
// Two easier games have far fewer positions, and whatever is lost there is lost in the exact one.
//
// The rough game forgets which equals were played. A seat holds the lowest of them, and the others
// are ghosts, so only their number tells positions apart.
//
// In the loose game anybody may lead, so a trick without a noticed card needs no winner. A game can
// be both.
#pragma once

#include "search/equivalents.hpp"

namespace crew {

enum Game { kExact, kRough, kLoose, kRoughLoose, kGames };
constexpr bool rough(Game game) { return game & kRough; }
constexpr bool loose(Game game) { return game & kLoose; }

constexpr int kThrown = kCards;  // in place of a card: some neutral one

struct Trick {
  Cards cards = 0;  // as booked; a thrown card is not among them
  Cards paid = 0;   // cards that turn out to have been thrown earlier
  std::uint8_t winner, best;
  std::uint8_t rank;  // the card that really wins: `best`, or a ghost that `best` stands in for
};

struct Position {
  Cards unplayed = 0, ghosts = 0;
  BySeat<int> credits{};
  int trick = 0, leader = 0;
  BySeat<Cards> captured{};
  BySeat<TrickSet> won{}, led{};
  std::vector<TrickSet> passed;      // by filter
  std::vector<std::uint64_t> alive;  // by choice: the ways that have not failed
  std::uint64_t taken = 0;           // a byte a seat: the open duties that it has done
  std::uint64_t progress = 0;        // a hash of every count that the future depends on
  std::uint64_t plain_progress = 0;  // the same, for those that ask only who wins which trick
};

// A count so far, and the least and most that the remaining tricks add to it.
struct Tally {
  int now, least, most;
};

// One set-up, ready to be played.
class Board {
 public:
  Board(const Goals& goals, const Layout& layout);

  // Nothing is put off in a trick that has stated cards, or before cards change hands.
  bool literal(const Position& position, std::span<const int> stated) const {
    return !stated.empty() || (!position.trick && layout.drawn_cards);
  }
  // The cards that a credit can stand for. A rocket would win the trick that it is thrown on.
  Cards neutral(Game game) const {
    return equivalents.unnamed() & (loose(game) && !goals.counting() ? kAllCards : ~kRockets);
  }
  // These two are about the hands after any draw.
  int holder(int card) const { return holder_[card]; }
  Seats holders(Cards cards, int suit) const {
    const unsigned ranks = cards >> 9 * suit & 0x1FF;
    return holders_[suit][0][ranks & 31] | holders_[suit][1][ranks >> 5];
  }

  const Goals& goals;
  const Layout& layout;
  const std::optional<Cards> noticed;  // without it there is no loose game
  const Equivalents equivalents;

 private:
  std::array<std::uint8_t, kCards> holder_{};
  std::uint8_t holders_[kSuits][2][32]{};  // by a set of the five low ranks, or of the high ones
};

Position opening(const Goals& goals);
// Gives a trick to its winner and to the counts. The cards that are left are the caller's to set.
void score(const Goals& goals, const Hands& hands, const Position& from, const Trick& trick,
           Position& to);
// In a rough game this leaves out the ghosts, which few positions come to need.
template <Game>
void advance(const Board& board, const Position& from, const Trick& trick, bool literal,
             Position& to);
// Makes a position of the exact game a rough one.
void roughen(const Board& board, Position& position);
void add_rough_ghosts(const Board& board, Position& position);
Tally tally(const Goals& goals, const Position& position, const Count& count);
// A count's or a comparison's outcome so far, and the number that its future depends on.
std::pair<Outcome, int> standing(const Goals& goals, const Position& position,
                                 const Objective& objective);
// Judges the tricks played so far, and updates `alive` and `progress`.
Outcome judge(const Goals& goals, Position& position);
// The same for the counts that ask only who wins which trick, and `plain_progress`.
Outcome judge_plain_counts(const Goals& goals, Position& position);
// For each duty, the seats that may still own it, as far as the tricks played tell.
void current_owners(const Goals& goals, const Position& position, std::vector<Seats>& owners);

inline TrickSet future(const Problem& problem, const Position& position) {
  return (1u << problem.tricks) - (1u << position.trick);
}

inline Outcome within(const Objective& between, Tally t) {
  if (t.now + t.least > between.high || t.now + t.most < between.low) return Outcome::kLost;
  const bool met = t.now >= between.low && t.now + t.most <= between.high;
  return met ? Outcome::kWon : Outcome::kOpen;
}

}  // namespace crew
