// The entrance of crew/playouts.hpp.
#include "playouts/players.hpp"

namespace crew {
namespace {

// The habits are trained to try things, and play better when they keep nearer to their favourite.
constexpr float kHeat = 0.5f;

}  // namespace

struct Playouts::State {
  Problem problem;
  Question question;
  Scene scene;
  std::optional<Players> players;  // none without a question
};

Playouts::Playouts() = default;
Playouts::~Playouts() = default;

Error Playouts::load(Words words) {
  state_ = std::make_unique<State>();
  Error error = read_problem(words, state_->problem);
  if (!error && state_->problem.options.empty()) error = "a playout needs an option";
  if (error) state_.reset();
  return error;
}

Error Playouts::ask(const Habits& habits, Words question_words, Words scene_words) {
  if (!state_) return "no problem is loaded";
  auto& [problem, question, scene, players] = *state_;
  players.reset();
  if (const Error error = read_question(question_words, problem, question)) return error;
  if (const Error error = read_scene(scene_words, problem, scene)) return error;
  if (question.steps.size() > 1 || !std::ranges::all_of(question.passable, single))
    return "a playout needs the cards of its signal";
  const Question signal{{}, question.steps, question.passable, {}, {}};
  players.emplace(habits, problem, question, scene, *make_layout(problem, signal, 0));
  return nullptr;
}

Tallies Playouts::play(int games, std::uint64_t seed) {
  Tallies tallies;
  for (int game = 0; game < games && state_ && state_->players; ++game)
    state_->players->play_out(mix(mix(seed) + game), kHeat, tallies);
  return tallies;
}

std::vector<Leaning> Playouts::leanings() {
  return state_ && state_->players ? state_->players->leanings() : std::vector<Leaning>();
}

std::array<float, 5> Playouts::surprise() {
  return state_ && state_->players ? state_->players->surprise() : BySeat<float>{};
}

}  // namespace crew
