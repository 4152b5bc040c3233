// What binding.cpp and wasm.cpp both ask of the library: jobs of many questions each.
#pragma once

#include <tuple>
#include <utility>

#include "crew/playouts.hpp"

namespace crew {

using Flat = std::vector<std::int64_t>;
using Stop = std::function<bool()>;

struct Answer {
  Outcome outcome = Outcome::kOpen;
  Win win;

  void take(Solver& solver, std::int64_t nodes, const Stop& stop) {
    outcome = solver.run(nodes, stop);
    if (outcome == Outcome::kWon) win = solver.win();
  }
};

// A problem with its questions.
struct Job {
  Job(Flat flat, std::vector<Flat> asked)
      : problem(std::move(flat)), questions(std::move(asked)), answers(questions.size()) {}

  [[nodiscard]] Error decide(Solver& solver, std::int64_t nodes, const Stop& stop) {
    if (const Error error = solver.load(problem)) return error;
    for (std::size_t i = 0; i < questions.size(); ++i) {
      if (const Error error = solver.ask(questions[i])) return error;
      answers[i].take(solver, nodes, stop);
    }
    return nullptr;
  }

  Flat problem;
  std::vector<Flat> questions;
  std::vector<Answer> answers;
};

using Moment = std::pair<Flat, Flat>;  // a question and a scene
using Leanings = std::vector<std::pair<int, float>>;

[[nodiscard]] inline Error lean(const Habits& habits, const Flat& problem, const Moment& moment,
                                Leanings& found) {
  Playouts playouts;
  if (const Error error = playouts.load(problem)) return error;
  if (const Error error = playouts.ask(habits, moment.first, moment.second)) return error;
  for (const auto [move, chance] : playouts.leanings()) found.emplace_back(move, chance);
  return nullptr;
}

using PlayJob = std::tuple<Flat, std::vector<Moment>, std::uint64_t>;  // with a problem and a seed
// The surprise up to a job's first moment, and the tallies from each of the others.
using Played =
    std::pair<std::array<float, 5>, std::vector<std::tuple<int, std::array<int, 5>, int>>>;

[[nodiscard]] inline Error play_out(Playouts& playouts, const Habits& habits, const PlayJob& job,
                                    int games, const Stop& stop, Played& played) {
  const auto& [problem, moments, seed] = job;
  if (const Error error = playouts.load(problem)) return error;
  for (std::size_t i = 0; i < moments.size() && !stop(); ++i) {
    if (const Error error = playouts.ask(habits, moments[i].first, moments[i].second)) return error;
    if (i == 0) {
      played.first = playouts.surprise();
    } else {
      const auto [won, next_trick, next_task] = playouts.play(games, seed);
      played.second.emplace_back(won, next_trick, next_task);
    }
  }
  return nullptr;
}

}  // namespace crew
