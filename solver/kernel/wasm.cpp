// The WebAssembly module. cli/app/site/glue/kernel.py makes it look like the Python module.
//
// The host writes a call's arguments as words at `input(count)`, with each list's length before
// it. A call returns null, or the text of an error. Its result is then at `output()`, as JSON.
// There are no exceptions, so a failed allocation traps, and the module is not to be used again.
#include <bit>
#include <string>

#include "jobs.hpp"

#define EXPORT(name) extern "C" __attribute__((export_name(#name))) auto crew_##name

extern "C" __attribute__((import_module("host"), import_name("seconds"))) double host_seconds();

namespace {

using crew::Error, crew::Flat;

Flat words;
std::size_t next_word;
std::string result;

template <class T>
constexpr bool kRecord = requires { std::tuple_size<T>::value; };

template <class T>
void read(T& value) {
  if constexpr (std::is_integral_v<T>) {
    value = static_cast<T>(words.at(next_word++));
  } else if constexpr (kRecord<T>) {
    std::apply([](auto&... fields) { (read(fields), ...); }, value);
  } else {
    value.resize(words.at(next_word++));
    for (auto& item : value) read(item);
  }
}

template <class... T>
std::tuple<T...> arguments() {
  std::tuple<T...> values;
  read(values);
  return values;
}

// Every value ends in a comma. A float goes as its bits, which loses nothing.
template <class T>
void write(const T& value) {
  if constexpr (std::is_same_v<T, crew::Answer>) {
    const crew::Win& win = value.win;
    if (value.outcome == crew::Outcome::kWon)
      return write(std::tie(win.option, win.owners, win.step, win.passed, win.drawn, win.cards));
    result += value.outcome == crew::Outcome::kLost ? "false" : "null";
  } else if constexpr (std::is_same_v<T, float>) {
    result += std::to_string(std::bit_cast<std::uint32_t>(value));
  } else if constexpr (std::is_integral_v<T>) {
    result += std::to_string(value);
  } else {
    result += '[';
    if constexpr (kRecord<T>) {
      std::apply([](const auto&... fields) { (write(fields), ...); }, value);
    } else {
      for (const auto& item : value) write(item);
    }
    if (result.back() == ',') result.pop_back();
    result += ']';
  }
  result += ',';
}

template <class T>
Error give(const T& value) {
  write(value);
  result.pop_back();
  return nullptr;
}

template <class T>
Error hand_over(std::unique_ptr<T> object) {
  return give(reinterpret_cast<std::uintptr_t>(object.release()));
}

crew::Stop after(double seconds) {
  return [end = host_seconds() + seconds] { return host_seconds() >= end; };
}

}  // namespace

EXPORT(input)(std::size_t count) {
  words.resize(count);
  next_word = 0;
  result.clear();
  return words.data();
}

EXPORT(output)() { return result.empty() ? "null" : result.c_str(); }

EXPORT(rules)() {
  for (const char* name : crew::kRuleNames) (result += result.empty() ? '"' : ' ') += name;
  result += '"';
  return Error{};
}

EXPORT(solver_new)() {
  const auto [problem, without, first] = arguments<Flat, unsigned, int>();
  auto solver = std::make_unique<crew::Solver>();
  const Error error = solver->load(problem, {without, static_cast<crew::First>(first)});
  return error ? error : hand_over(std::move(solver));
}

EXPORT(solver_delete)(crew::Solver* solver) {
  delete solver;
  return Error{};
}

EXPORT(solver_nodes)(crew::Solver* solver) { return give(solver->nodes()); }

EXPORT(solver_ask)(crew::Solver* solver) { return solver->ask(std::get<0>(arguments<Flat>())); }

EXPORT(solver_run)(crew::Solver* solver, double seconds) {
  if (!solver->asked()) return "the search has no question";
  crew::Answer answer;
  answer.take(*solver, std::get<0>(arguments<std::int64_t>()), after(seconds));
  return give(answer);
}

EXPORT(batch_run)(double seconds) {
  auto [jobs, nodes] = arguments<std::vector<std::pair<Flat, std::vector<Flat>>>, std::int64_t>();
  const crew::Stop stop = after(seconds);
  crew::Solver solver;
  std::vector<std::vector<crew::Answer>> answers;
  for (auto& [problem, questions] : jobs) {
    crew::Job job(std::move(problem), std::move(questions));
    if (const Error error = stop() ? nullptr : job.decide(solver, nodes, stop)) return error;
    answers.push_back(std::move(job.answers));
  }
  return give(answers);
}

EXPORT(habits_new)() {
  auto habits = std::make_unique<crew::Habits>();
  const Error error = habits->load(std::get<0>(arguments<std::vector<std::int8_t>>()));
  return error ? error : hand_over(std::move(habits));
}

EXPORT(habits_delete)(crew::Habits* habits) {
  delete habits;
  return Error{};
}

EXPORT(habits_leanings)(const crew::Habits* habits) {
  const auto [problem, moment] = arguments<Flat, crew::Moment>();
  crew::Leanings found;
  const Error error = crew::lean(*habits, problem, moment, found);
  return error ? error : give(found);
}

EXPORT(habits_play)(const crew::Habits* habits) {
  const auto [jobs, games] = arguments<std::vector<crew::PlayJob>, int>();
  const crew::Stop never = [] { return false; };
  crew::Playouts playouts;
  std::vector<crew::Played> played(jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i)
    if (const Error error = crew::play_out(playouts, *habits, jobs[i], games, never, played[i]))
      return error;
  return give(played);
}
