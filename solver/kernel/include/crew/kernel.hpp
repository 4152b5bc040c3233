// The search kernel: can a mission of The Crew be won with all hands open?
//
//   crew::Solver solver;
//   if (crew::Error error = solver.load(problem)) return complain(error);
//   for (const auto& question : questions) {
//     if (crew::Error error = solver.ask(question)) return complain(error);
//     if (solver.run() == crew::Outcome::kWon) show(solver.win());
//   }
//
// tools/selftest.cpp is a whole program, and docs/methods.md says how the search works. It
// needs C++20 but neither exceptions nor RTTI. It is deterministic and has no global state: any
// number of solvers can run at once, each in one thread at a time.
//
// THE FLAT FORMAT
//
// A problem and a question are each a sequence of 64-bit integers. `[x]` is a number n followed
// by n times x. Seats and tricks count from 0. A card is a number, P1..P9 = 0..8, then blue, green
// and yellow, R1..R4 = 36..39. `cards`, `seats` and `tricks` are sets, with bit i for member i.
//
//   problem    version
//              [cards]         the hands: 3 to 5, with no card twice
//              seat            leads the first trick
//              number          of tricks: 1 to 13, and no hand is shorter
//              [card card]     JARVIS's columns, at most 7: face up, and face down under it
//              [goal]          duties, at most 255: goals that each get an owner
//              [goal]          goals of the whole crew
//              [option]        the mission is won under any one
//   option     [seats]         for each duty, who may own it
//              [[number]]      shares: how many duties each seat ends with. One must hold; if
//                              there are none, any will do
//              [goal]          further goals
//   goal       [way]           one must be met; at most 64
//   way        seat            a duty is met by a way of its owner; -1 in other goals
//              [objective]     all must be met
//
//   objective  0 count low high            between: the count ends from `low` to `high`
//              1 count count margin flag   compare: the first less the second is `margin` or
//                                          more at the end or, with the flag, after every trick
//              2 cards cards flag          order: none of the second falls before all the first
//                                          have or, with the flag, in the same trick as one
//              3 cards cards place         place: the one card can be counted as number `place`,
//                                          from 1, of the others to fall; a shared trick is a tie
//              An order or a place stands only in a way that has no alternative.
//
//   count      0 seat cards    captured: those of the cards that are in the seat's tricks
//              1               tricks: those that pass all of these tests
//                seats           one of them wins it
//                tricks          it is one of them
//                seats           one of them leads it
//                cards           has the winning card
//                cards           has the card led
//                cards           has the card played last
//                cards           has some card that does not win
//                cards           has every card
//                [cards]         it holds a card of each
//                [cards]         it holds equally many cards of each
//                least most      the sum of its ranks; 0 99 for any
//                cards           one of them was unplayed when it began
//
//   question   version
//              [card]          the cards played so far; if they are not legal, the answer is void
//              [step]          the ways in which a distress signal may go, 1 for left and -1 for
//                              right; if there are none, it is not given
//              [cards]         with a signal, by seat: the cards of its hand that it may pass
//              [cards]         with a draw after the first trick, by seat: the cards it may lose
//              [seats]         none, or for each duty: its owner must also be one of these
//
// A flag is 0 or 1. Bounds, margins, places and sums lie between -999 and 999.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace crew {

constexpr std::int64_t kFormatVersion = 1;
using Words = std::span<const std::int64_t>;

// Null, or a constant text that says what is wrong.
using Error = const char*;

// The pruning rules and shortcuts. None changes a verdict; tests switch them off to show that.
enum class Rule {
  kTable,
  kGhosts,
  kDominatedWinners,  // acts only with kGhosts
  kCredits,
  kOpenOwners,
  kShares,  // acts only with kOpenOwners
  kSuitLengths,
  kOneSuit,
  kRoughGame,  // acts only with kTable and kGhosts
  kLooseGame,  // acts only with kTable
  kPacking,
  kSplitWays,
  kLearner,
  kCardsLeft,
  kCounts,
  kTrickCounts,  // this and the rest act only with kCounts
  kWinnerOrders,
  kCardCounts,
  kRockets,
  kLeads,
  kRankSums,
  kAnySignal,
};
inline constexpr std::array kRuleNames{
    "table",        "ghosts",        "dominated-winners", "credits",    "open-owners",
    "shares",       "suit-lengths",  "one-suit",          "rough-game", "loose-game",
    "packing",      "split-ways",    "learner",           "cards-left", "counts",
    "trick-counts", "winner-orders", "card-counts",       "rockets",    "leads",
    "rank-sums",    "any-signal"};

// Where the nodes go: into the four games of the search, the choice of a set-up, and the learner.
enum class Stage { kExact, kRough, kLoose, kRoughLoose, kSetUps, kLearner };
inline constexpr std::array kStageNames{"exact",       "rough",   "loose",
                                        "rough-loose", "set-ups", "learner"};

// What one question has taken.
struct Work {
  std::array<std::int64_t, kStageNames.size()> nodes{};
  std::array<std::int64_t, kRuleNames.size()> cuts{};  // the positions that each rule refuted
};

// Most deals are decided by the first dive. Tests begin with something else, to reach it.
enum class First { kDive, kEasierGames, kLearner };

struct Settings {
  unsigned without = 0;  // bit i switches off Rule number i
  First first = First::kDive;

  constexpr bool uses(Rule rule) const { return !(without >> static_cast<int>(rule) & 1); }
};

enum class Outcome { kLost, kOpen, kWon };

struct Win {
  int option = 0;
  std::vector<int> owners;         // by duty
  int step = 0;                    // of the distress signal, or 0
  std::vector<int> passed, drawn;  // by seat, or empty
  // From the first trick on, until nothing can go wrong. That may be within the cards played.
  std::vector<int> cards;
};

// One problem, and any number of questions about it. What one question has refuted speeds up the
// next, in bounded memory. So a verdict never depends on earlier questions, but a line may.
class Solver {
 public:
  static constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max();

  Solver();
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  // Forgets everything else. After an error there is no problem.
  [[nodiscard]] Error load(Words problem, Settings settings = {});
  // Drops the question before. After an error there is no question.
  [[nodiscard]] Error ask(Words question);
  // Whether there is a question. One is also lost if an exception, such as bad_alloc, ends run().
  bool asked() const;

  // Goes on with the question for about `nodes` more positions, or until `stop` returns true,
  // which it is asked about once a millisecond. kOpen if that was not enough, or nothing is asked.
  Outcome run(std::int64_t nodes = kEndless, const std::function<bool()>& stop = {});
  // Only after kWon, and until the next question.
  const Win& win() const;
  Work work() const;

  // An open question for a stronger SAT solver: each clause is its length, then its literals as in
  // DIMACS. None where the learner is not used.
  std::vector<int> clauses();
  // Wins the question with these literals, which must be those of a solution, for every variable.
  [[nodiscard]] Error accept(Words solution);

 private:
  struct Buffers;
  struct State;
  std::unique_ptr<Buffers> buffers_;  // these outlast a problem
  std::unique_ptr<State> state_;
};

}  // namespace crew
