// The calls of crew/crew.h.
#include <bit>
#include <string_view>
#include <tuple>

#include "bindings/spread.hpp"
#include "crew/crew.h"
#include "crew/playouts.hpp"
#include "problem/cards.hpp"

struct crew_kernel {
  crew::Solver solver;
  std::unique_ptr<crew::Habits> habits;
  std::vector<std::int64_t> reply;
};

const char crew_out_of_memory[] = "the kernel is out of memory";

namespace crew {
namespace {

using Reply = std::vector<std::int64_t>;
using Moment = std::tuple<Words, Words, Words>;  // a problem or none, a question and a scene
constexpr Error kMisfit = "the words do not fit the call";

struct Arguments {
  Words rest;
  bool broken = false;

  template <class... T>
  bool fill(T&... values) {
    (read(values), ...);
    return !broken && rest.empty();
  }

  template <class T>
  void read(T& value) {
    if constexpr (std::is_integral_v<T>) {
      if ((broken |= rest.empty())) return;
      value = static_cast<T>(rest[0]);
      rest = rest.subspan(1);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([this](auto&... fields) { (read(fields), ...); }, value);
    } else {
      std::uint64_t count = 0;
      read(count);
      if ((broken |= count > rest.size())) return;
      if constexpr (std::is_same_v<T, Words>) {
        value = rest.first(count);
        rest = rest.subspan(count);
      } else {
        value.resize(count);
        for (auto& item : value) read(item);
      }
    }
  }
};

void answer(Solver& solver, std::int64_t nodes, const Stop& stop, Reply& reply) {
  const Outcome outcome = solver.run(nodes, stop);
  reply.push_back(static_cast<int>(outcome));
  if (outcome != Outcome::kWon) return;
  const Win& win = solver.win();
  const auto list = [&](const std::vector<int>& items) {
    reply.push_back(items.size());
    reply.insert(reply.end(), items.begin(), items.end());
  };
  reply.push_back(win.option), list(win.owners);
  reply.push_back(win.step), list(win.passed), list(win.drawn), list(win.cards);
}

Error decide(Arguments in, const Stop& stop, Reply& reply) {
  std::vector<std::pair<Words, std::vector<Words>>> jobs;
  std::int64_t nodes = 0;
  int threads = 0;
  if (!in.fill(jobs, nodes, threads)) return kMisfit;
  std::vector<Reply> replies;
  for (const auto& job : jobs) replies.emplace_back(job.second.size(), int(Outcome::kOpen));
  const auto work = [&](Solver& solver, std::size_t job, const Stop& halt) -> Error {
    if (const Error error = solver.load(jobs[job].first)) return error;
    replies[job].clear();
    for (const Words question : jobs[job].second) {
      if (const Error error = solver.ask(question)) return error;
      answer(solver, nodes, halt, replies[job]);
    }
    return nullptr;
  };
  const Error error = spread<Solver>(jobs.size(), threads, stop, work);
  for (const Reply& each : replies) reply.insert(reply.end(), each.begin(), each.end());
  return error;
}

Error go_to(const Habits& habits, const Moment& moment, Playouts& playouts) {
  const auto& [problem, question, scene] = moment;
  const Error error = problem.empty() ? nullptr : playouts.load(problem);
  return error ? error : playouts.ask(habits, question, scene);
}

Error leanings(const Habits& habits, Arguments in, Reply& reply) {
  Moment moment;
  unsigned style = 0;
  if (!in.fill(moment, style) || style >= kStyles) return kMisfit;
  Playouts playouts;
  if (const Error error = go_to(habits, moment, playouts)) return error;
  for (const auto [move, chance] : playouts.leanings(static_cast<Style>(style)))
    reply.insert(reply.end(), {move, std::bit_cast<std::uint32_t>(chance)});
  return nullptr;
}

Error rehearse(const Habits& habits, Arguments in, Reply& reply) {
  Moment moment;
  int heat = 0, games = 0;
  std::uint64_t seed = 0;
  if (!in.fill(moment, heat, games, seed) || heat <= 0) return kMisfit;
  Playouts playouts;
  if (const Error error = go_to(habits, moment, playouts)) return error;
  std::vector<int> line;
  reply.push_back(playouts.rehearse(heat / 100.0f, games, seed, line));
  reply.insert(reply.end(), line.begin(), line.end());
  return nullptr;
}

Error play(const Habits& habits, Arguments in, const Stop& stop, Reply& reply) {
  using Next = std::vector<std::pair<Moment, int>>;
  std::vector<std::tuple<Moment, BySeat<Cards>, Next, std::uint64_t>> jobs;
  unsigned seat = 0;
  int deals = 0, most = 0, threads = 0;
  if (!in.fill(jobs, seat, deals, most, threads) || seat >= kMaxSeats) return kMisfit;
  std::vector<Reply> replies(jobs.size());
  const auto work = [&](Playouts& playouts, std::size_t job, const Stop& halt) -> Error {
    const auto& [now, loose, next, seed] = jobs[job];
    Reply& out = replies[job];
    if (std::get<0>(now).empty()) return kMisfit;
    if (const Error error = go_to(habits, now, playouts)) return error;
    const Fit fit = playouts.imagine({static_cast<int>(seat), loose, deals}, most, seed);
    out = {std::bit_cast<std::uint32_t>(fit.log_chance), fit.expert};
    for (const auto& [moment, games] : next) {
      if (halt()) break;
      if (const Error error = go_to(habits, moment, playouts)) return error;
      const Tallies tallies = playouts.play(games);
      out.insert(out.end(), {std::int64_t(tallies.wins), tallies.tricks});
      out.insert(out.end(), tallies.next_trick.begin(), tallies.next_trick.end());
      out.insert(out.end(), tallies.failed.begin(), tallies.failed.end());
    }
    return nullptr;
  };
  const Error error = spread<Playouts>(jobs.size(), threads, stop, work);
  for (const Reply& each : replies) reply.insert(reply.end(), each.begin(), each.end());
  return error ? error : stop() ? "the games were cut short" : nullptr;
}

void spell(std::span<const char* const> names, Reply& reply) {
  for (const std::string_view name : names)
    reply.insert(reply.end(), name.begin(), name.end()), reply.push_back(' ');
}

Error call(crew_kernel& kernel, std::string_view name, Arguments in, const Stop& stop) {
  auto& [solver, habits, reply] = kernel;
  Words words;
  if (name == "load") {
    unsigned without = 0;
    int first = 0;
    if (!in.fill(words, without, first)) return kMisfit;
    return solver.load(words, {without, static_cast<First>(first)});
  }
  if (name == "ask") return in.fill(words) ? solver.ask(words) : kMisfit;
  if (name == "run") {
    std::int64_t nodes = 0;
    if (!in.fill(nodes)) return kMisfit;
    if (!solver.asked()) return "the search has no question";
    return answer(solver, nodes, stop, reply), nullptr;
  }
  if (name == "clauses") {
    for (const int word : solver.clauses()) reply.push_back(word);
    return nullptr;
  }
  if (name == "accept") return in.fill(words) ? solver.accept(words) : kMisfit;
  if (name == "work") {
    const auto [nodes, cuts] = solver.work();
    reply.insert(reply.end(), nodes.begin(), nodes.end());
    reply.insert(reply.end(), cuts.begin(), cuts.end());
    return nullptr;
  }
  if (name == "decide") return decide(in, stop, reply);
  if (name == "rules") return spell(kRuleNames, reply), nullptr;
  if (name == "stages") return spell(kStageNames, reply), nullptr;
  if (name == "habits") {
    std::vector<std::int8_t> weights;
    habits = std::make_unique<Habits>();
    return in.fill(weights) ? habits->load(weights) : kMisfit;
  }
  if (name == "leanings" && habits) return leanings(*habits, in, reply);
  if (name == "rehearse" && habits) return rehearse(*habits, in, reply);
  if (name == "play" && habits) return play(*habits, in, stop, reply);
  return "there is no such call, or it needs habits";
}

}  // namespace
}  // namespace crew

crew_kernel* crew_open() { return new (std::nothrow) crew_kernel; }
void crew_close(crew_kernel* kernel) { delete kernel; }
const int64_t* crew_reply(const crew_kernel* kernel) { return kernel->reply.data(); }

const char* crew_call(crew_kernel* kernel, const char* name, const int64_t* words, size_t count,
                      int (*stop)(void*), void* context) {
  return crew::guarded([&] {
    kernel->reply.assign(1, 0);
    const crew::Error error =
        crew::call(*kernel, name, {{words, count}}, [&] { return stop && stop(context); });
    kernel->reply[0] = kernel->reply.size() - 1;
    return error;
  });
}
