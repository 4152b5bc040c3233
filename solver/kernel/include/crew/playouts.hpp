// Plays a deal out with hidden hands: each seat goes by its own cards and by what all can see.
//
//   crew::Habits habits;
//   crew::Playouts playouts;
//   if (crew::Error error = habits.load(bytes)) return complain(error);
//   if (crew::Error error = playouts.load(problem)) return complain(error);
//   if (crew::Error error = playouts.ask(habits, question, scene)) return complain(error);
//   playouts.imagine(onlooker, 10, seed);
//   const int won = std::popcount(playouts.play(10).wins);
//
// docs/methods.md has the method. The problem and the question are those of kernel.hpp, but only
// the first option's tokens count. A duty for which the question names one seat is taken, and the
// seats pick the others in turn. In a signal, a seat that has no card named picks one. A scene adds
// what open hands have no use for:
//
//   scene   version
//           seat               picks next: a duty, or a card to pass
//           flag               the duties that are taken were picked in turn, from the leader on
//           seats              may show cards
//           tricks             before which they may
//           number             of cards that the crew may show in all
//           flag flag          one card a seat at most; cards are shown with their marks
//           [trick seat card]  the cards shown so far, each before that trick
//           seats              have yet to show a card or not, before the trick that is to come
#pragma once

#include "crew/kernel.hpp"

namespace crew {

// The ways to play that the habits know. A helper makes the best of weak partners.
enum Style : int { kExpert, kNovice, kHelper, kStyles };

// How the seats choose: a network that scores the alternatives. playouts/habits.hpp has its layout.
struct Habits {
  static constexpr int kUnits = 64, kJudges = 16;
  struct alignas(64) Row : std::array<std::int16_t, kUnits> {};

  // Until it is loaded, every alternative is as likely as the next.
  Habits();
  // Refuses the habits of other cues.
  [[nodiscard]] Error load(std::span<const std::int8_t> bytes);
  std::vector<std::int8_t> bytes() const;

  std::vector<Row> rows;
};

// The player for whom the games are played, who is not sure of the others' hands.
struct Onlooker {
  int seat = 0;
  std::array<std::uint64_t, 5> loose{};  // by seat: the cards that it may hold, or may as well not
  int deals = 1;                         // how often those are dealt, the problem's own way first
};

struct Fit {
  float log_chance = 0;  // of the choices made so far, in the mean over the onlooker's deals
  int expert = 0;        // the games in which all partners are
};

// Counts of games.
struct Tallies {
  std::uint64_t wins = 0;           // a bit for each game
  int tricks = 0;                   // that those took, in all
  std::array<int, 5> next_trick{};  // by the seat that wins the first trick to be finished
  std::vector<int> failed;          // by duty
};

struct Leaning {
  int move;  // a card or a duty, or -1 for none
  float chance;
};

class Playouts {
 public:
  static constexpr int kMostGames = 62;

  Playouts();
  ~Playouts();

  // After an error there is no problem.
  [[nodiscard]] Error load(Words problem);
  // After an error there is no question. The habits must outlast it.
  [[nodiscard]] Error ask(const Habits& habits, Words question, Words scene);

  // Picks the hands, the partners and the luck of `games`, by how well they fit the choices made
  // so far. They last from question to question, while the problem's hands are the same.
  Fit imagine(const Onlooker& onlooker, int games, std::uint64_t seed);
  // Plays so many of them from here.
  Tallies play(int games);
  // How many `games` experts win from here with the problem's own hands. The greater the `heat`,
  // the more they play at random. `line` gets the cards that the last game adds.
  int rehearse(float heat, int games, std::uint64_t seed, std::vector<int>& line);
  // What a style makes of the next choice: a pick, or a card to pass, to show or to play.
  std::vector<Leaning> leanings(Style style);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace crew
