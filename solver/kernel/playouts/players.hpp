// A crew that follows the habits, from a scene to the end of the game.
#pragma once

#include "playouts/attempt.hpp"
#include "playouts/picks.hpp"

namespace crew {

// crew/playouts.hpp says what the fields mean.
struct Scene {
  struct Shown {
    int trick, seat, card;
  };
  int picker = 0;
  Talk talk;
  std::vector<Shown> shown;
  Seats undecided = 0;
};

Error read_scene(Words words, const Problem& problem, Scene& scene);

class Players {
 public:
  // Hears of each choice that the habits make, and which alternative it was.
  using Listener = std::function<void(const Choice&, int)>;

  // Everything that is passed must outlast it. The problem has an option, and the layout exists.
  Players(const Habits& habits, const Problem& problem, const Question& question,
          const Scene& scene, const Layout& layout);
  Players(const Players&) = delete;

  // Adds one game to the tallies.
  void play_out(std::uint64_t seed, float heat, Tallies& tallies, const Listener& listener = {});
  std::vector<Leaning> leanings();
  BySeat<float> surprise();

 private:
  void seat_owners();
  void replay(Attempt& attempt, BySeat<float>* surprise);
  bool share_out();
  void see_picks(const std::vector<Seats>& owners, int seat);
  void talk(Seats undecided);
  void play(Attempt& attempt, int card);
  int choose(int moment);

  const Habits& habits_;
  const Problem& problem_;
  const Question& question_;
  const Scene& scene_;
  const Hands hands_;
  std::vector<Shares> shares_;          // by option
  std::vector<Seats> stated_, owners_;  // by duty: in the scene, and in this game
  std::optional<Goals> open_goals_, goals_;
  std::optional<Picks> picks_;  // if any duty is left to take
  Attempt start_, attempt_;

  std::uint64_t seed_ = 0;
  float heat_ = 1;
  const Listener* listener_ = nullptr;
  Choice choice_;
  Position scratch_;
};

}  // namespace crew
