// A crew that follows the habits, from a scene to the end of the game.
#pragma once

#include "playouts/attempt.hpp"
#include "playouts/habits.hpp"
#include "playouts/picks.hpp"

namespace crew {

// crew/playouts.hpp says what the fields mean.
struct Scene {
  struct Shown {
    int trick, seat, card;
  };
  int picker = 0;
  bool drafted = false;
  Talk talk;
  std::vector<Shown> shown;
  Seats undecided = 0;
};

Error read_scene(Words words, const Problem& problem, Scene& scene);

struct Manner {
  Style style = kExpert;
  float heat = 1, tense_heat = 1;
};

// Who sits at the table, with the hands as they were dealt.
struct Seating {
  Hands hands;
  BySeat<Manner> manners{};
  bool quiet = false;  // nobody shows a card
};

class Players {
 public:
  // Hears of each choice that the habits make, and which alternative it was. Before the duties are
  // shared out, there is no attempt.
  using Listener = std::function<void(const Choice&, int, const Attempt*)>;
  // Hears of each choice that is past, and the alternatives that it may have been. Returns one.
  using Witness = std::function<int(Choice&, std::uint64_t)>;

  // Everything that is passed must outlast it. The problem has an option.
  Players(const Habits& habits, const Problem& problem, const Question& question,
          const Scene& scene);
  Players(const Players&) = delete;

  // Makes the choices that the scene leaves open before the first card.
  void set_up(const Seating& seating, std::uint64_t seed);
  // Whether a game from the last set-up is won. It adds to the other tallies.
  bool play_out(std::uint64_t seed, Tallies& tallies);
  std::vector<Leaning> leanings(const Hands& hands, Style style);
  // False if what has happened cannot have, with these hands.
  bool recall(const Hands& hands, const Witness& witness);

  Listener listener;
  std::vector<int> line;  // the cards that the last game added

 private:
  bool shared_out() const { return std::ranges::all_of(stated_, single); }
  Picks& picks();
  void see_picks(const std::vector<Seats>& owners, int seat);
  bool share_out();
  void recall_picks(const Witness& witness);
  void seat_owners(const std::vector<Seats>& owners);
  bool replay(const Witness& witness);
  bool signal(const Witness& witness);
  void talk(Seats undecided);
  void play(Attempt& attempt, int card);
  bool failed(int duty) const;
  int choose(int moment, const Attempt* attempt);

  const Habits& habits_;
  const Problem& problem_;
  const Question& question_;
  const Scene& scene_;
  std::vector<Shares> shares_;                 // by option
  std::vector<Seats> open_, stated_, owners_;  // by duty: at first, in the scene, and in the goals
  std::optional<Goals> open_goals_, goals_;
  std::optional<Picks> picks_;

  Seating seating_;
  Attempt start_, attempt_;
  std::uint64_t seed_ = 0;
  Choice choice_;
  Position scratch_;
};

}  // namespace crew
