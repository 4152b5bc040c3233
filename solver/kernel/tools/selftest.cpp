// The library without Python: an example of its use, and a test of its reader.
#include <cstdio>
#include <cstdlib>

#include "crew/kernel.hpp"

namespace {

using crew::Outcome;
using Flat = std::vector<std::int64_t>;

enum Card { P1 = 0, P2 = 1, P9 = 8, B1 = 9, B2 = 10, B9 = 17 };
constexpr std::int64_t kAll = (std::int64_t{1} << 40) - 1;

// clang-format off
const Flat kProblem{
    crew::kFormatVersion,
    3, 1 << P9 | 1 << B1, 1 << P1 | 1 << B9, 1 << P2 | 1 << B2,  // the hands
    0, 2, 0,                                   // seat 0 leads, two tricks, no columns
    1, 2,                                      // one duty, with two ways:
    0, 1, 0, 0, 0, 1 << P1, 1, 99,             //   seat 0 captures P1
    1, 1, 0, 0, 1, 1 << P1, 1, 99,             //   seat 1 does
    1, 1, -1, 2,                               // one goal, with two objectives:
    2, 1 << P1, 1 << B2, 0,                    //   P1 falls no later than B2
    0, 1, 7, 3, 7, 1 << B9, kAll, kAll, kAll, kAll, 0, 0, 0, 99, kAll, 1, 99,  // B9 wins a trick
    1, 1, 3, 0, 0};                            // one option: seat 0 or 1 takes the duty
// clang-format on
const Flat kAtTheStart{crew::kFormatVersion, 0, 0, 0, 0, 0};
const Flat kAfterB1{crew::kFormatVersion, 1, B1, 0, 0, 0, 0};
const Flat kForSeat1{crew::kFormatVersion, 0, 0, 0, 0, 1, 2};
const Flat kWithSignal{crew::kFormatVersion, 0, 1, 1, 3, 1 << P9, 1 << B9, 1 << P2, 0, 1, 2};

void expect(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::exit(1);
}

Outcome answer(crew::Solver& solver, const Flat& question) {
  expect(!solver.ask(question), "the question is read");
  return solver.run();
}

void answers_questions() {
  crew::Solver solver;
  expect(solver.ask(kAtTheStart) && solver.run() == Outcome::kOpen, "it needs a problem");
  expect(!solver.load(kProblem), "the problem is read");
  expect(answer(solver, kAfterB1) == Outcome::kLost, "leading B1 brings B2 down too early");
  expect(answer(solver, kAtTheStart) == Outcome::kWon, "the mission can be won");
  expect(solver.win().cards == std::vector<int>{P9, P1, P2, B1, B9, B2}, "by leading P9");
  expect(solver.win().owners == std::vector{0}, "seat 0 takes the duty");
  expect(answer(solver, kForSeat1) == Outcome::kLost, "seat 1 cannot");
  expect(!solver.ask(kAtTheStart) && solver.run(1000, [] { return true; }) == Outcome::kOpen,
         "it stops when told to");
  expect(solver.run() == Outcome::kWon, "and goes on");
}

// Under the sanitizers this also shows that whatever is accepted can be searched.
template <class Read>
void survives_damage(const Flat& flat, Read read) {
  for (std::size_t length = 0; length < flat.size(); ++length)
    expect(read(crew::Words(flat).first(length)), "a part is refused");
  int accepted = 0, refused = 0;
  for (std::size_t place = 0; place < flat.size(); ++place)
    for (std::int64_t word : Flat{-2, -1, 0, 1, 2, 3, 4, 6, 39, 40, 65, 999, kAll, kAll + 1}) {
      Flat damaged = flat;
      damaged[place] = word;
      ++(read(damaged) ? refused : accepted);
    }
  expect(accepted > 0 && refused > accepted / 2, "some damage is harmless, and much is refused");
}

}  // namespace

int main() {
  answers_questions();
  crew::Solver solver;
  survives_damage(kProblem, [&](crew::Words problem) {
    const crew::Error error = solver.load(problem);
    if (!error) expect(answer(solver, kAtTheStart) != Outcome::kOpen, "a problem is decided");
    return error;
  });
  expect(!solver.load(kProblem), "the problem is read again");
  survives_damage(kWithSignal, [&](crew::Words question) {
    const crew::Error error = solver.ask(question);
    expect((solver.run() == Outcome::kOpen) == bool(error), "only a sound question is decided");
    return error;
  });
  std::puts("ok");
}
