// Plays a deal out with hidden hands: each seat goes by its own cards and by what all can see.
//
//   crew::Habits habits;
//   crew::Playouts playouts;
//   if (crew::Error error = habits.load(bytes)) return complain(error);
//   if (crew::Error error = playouts.load(problem)) return complain(error);
//   if (crew::Error error = playouts.ask(habits, question, scene)) return complain(error);
//   const int won = playouts.play(100, seed).won;
//
// docs/methods.md has the method. The problem and the question are those of kernel.hpp, but only
// the first option's tokens count, and a signal must name each card. A duty with one seat left is
// taken, and the seats pick the others in turn. A scene adds what open hands have no use for:
//
//   scene   version
//           seat               picks next
//           seats              may show cards
//           tricks             before which they may
//           number             of cards that the crew may show in all
//           flag flag          one card a seat at most; cards are shown with their marks
//           [trick seat card]  the cards shown so far, each before that trick
//           seats              have yet to show a card or not, before the trick that is to come
#pragma once

#include "crew/kernel.hpp"

namespace crew {

struct Choice;

// How the seats choose: for each kind of choice, a network that scores the alternatives.
class Habits {
 public:
  static constexpr int kKinds = 5, kCues = 800, kUnits = 32;
  // For each kind, a row for each cue and then one for the output.
  static constexpr int kWeights = kKinds * (kCues + 1) * kUnits;
  static constexpr float kUnit = 1.0f / 64;  // of a weight as it is stored
  using Row = std::array<float, kUnits>;

  // As train.cpp writes them. Until then every alternative is as likely as the next.
  [[nodiscard]] Error load(std::span<const std::int8_t> bytes);
  // Sets the alternatives' chances. Below a `heat` of 1, the likeliest gain.
  void weigh(Choice& choice, float heat) const;

  Row& row(int kind, int cue) { return rows_[kind * (kCues + 1) + cue]; }
  const Row& row(int kind, int cue) const { return rows_[kind * (kCues + 1) + cue]; }

 private:
  std::vector<Row> rows_ = std::vector<Row>(kWeights / kUnits);
};

// Counts of games.
struct Tallies {
  int won = 0;
  std::array<int, 5> next_trick{};  // by the seat that wins the first trick to be finished
  int next_task = 0;                // that trick gives its winner a card that it needs
};

struct Leaning {
  int move;  // a card or a duty, or -1 for none
  float chance;
};

class Playouts {
 public:
  Playouts();
  ~Playouts();

  // Forgets everything else. After an error there is no problem.
  [[nodiscard]] Error load(Words problem);
  // After an error there is no question. The habits must outlast it.
  [[nodiscard]] Error ask(const Habits& habits, Words question, Words scene);

  // Plays `games` from here. With one seed, all questions get the same luck.
  Tallies play(int games, std::uint64_t seed);
  // What the habits make of the next choice: a pick, a card to show, or else a card to play.
  std::vector<Leaning> leanings();
  // For each seat, how unlike the habits its play and talk have been: minus the log of its chance.
  std::array<float, 5> surprise();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace crew
