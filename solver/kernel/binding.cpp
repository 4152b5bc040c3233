// The Python module. It reads the tuples of solver/engines/problem.py by position.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <chrono>

#include "solver.hpp"

namespace nb = nanobind;

namespace crew {
namespace {

class Fields {
 public:
  explicit Fields(nb::handle tuple) : tuple_(nb::cast<nb::tuple>(tuple)) {}
  std::size_t size() const { return tuple_.size(); }
  nb::handle item(std::size_t i) const {
    if (i >= size()) throw nb::index_error("a tuple is too short");
    return tuple_[i];
  }
  int number(std::size_t i) const { return nb::cast<int>(item(i)); }
  bool flag(std::size_t i) const { return nb::cast<bool>(item(i)); }
  Cards cards(std::size_t i) const { return nb::cast<Cards>(item(i)); }
  template <class T>
  std::vector<T> values(std::size_t i) const {
    return nb::cast<std::vector<T>>(item(i));
  }
  template <class Read>
  auto records(std::size_t i, Read read) const {
    const Fields items(item(i));
    std::vector<decltype(read(items))> all;
    all.reserve(items.size());
    for (std::size_t k = 0; k < items.size(); ++k) all.push_back(read(Fields(items.item(k))));
    return all;
  }

 private:
  nb::tuple tuple_;
};

Count read_count(const Fields& f, Problem& problem) {
  if (f.size() == 2) return {.of_cards = true, .winners = 1u << f.number(0), .cards = f.cards(1)};
  const Seats table = static_cast<Seats>(below(problem.seats));
  Count count{.winners = f.number(0) & table,
              .leaders = f.number(2) & table,
              .among = static_cast<TrickSet>(f.number(1))};
  const Filter filter{.winning = f.cards(3),
                      .led = f.cards(4),
                      .closing = f.cards(5),
                      .beaten = f.cards(6),
                      .only = f.cards(7),
                      .until = f.cards(12),
                      .contains = f.values<Cards>(8),
                      .level = f.values<Cards>(9),
                      .least_sum = f.number(10),
                      .most_sum = f.number(11)};
  if (filter == Filter{}) return count;
  auto& filters = problem.filters;
  count.filter = static_cast<int>(std::ranges::find(filters, filter) - filters.begin());
  if (count.filter == std::ssize(filters)) filters.push_back(filter);
  return count;
}

Objective read_objective(const Fields& f, Problem& problem) {
  const auto kind = nb::cast<std::string_view>(f.item(f.size() - 1));
  Objective objective;
  if (kind == "order" || kind == "place") {
    objective.kind = kind == "order" ? Objective::kOrder : Objective::kPlace;
    objective.first = f.cards(0);
    objective.then = f.cards(1);
    if (kind == "order")
      objective.strict = f.flag(2);
    else
      objective.low = f.number(2);
    return objective;
  }
  objective.count = read_count(Fields(f.item(0)), problem);
  if (kind == "between") {
    objective.low = f.number(1);
    objective.high = f.number(2);
  } else {
    objective.kind = Objective::kCompare;
    objective.less = read_count(Fields(f.item(1)), problem);
    objective.low = f.number(2);
    objective.always = f.flag(3);
  }
  return objective;
}

Problem read_problem(const Fields& f) {
  Problem problem;
  const auto held = f.values<Cards>(0);
  problem.seats = static_cast<int>(held.size());
  problem.leader = f.number(1);
  problem.tricks = f.number(2);
  problem.columns = f.records(3, [](const Fields& c) { return Column{c.number(0), c.number(1)}; });
  if (problem.seats > kMaxSeats || problem.tricks > kMaxTricks || problem.columns.size() > 7)
    throw nb::value_error("the problem is larger than any deal");
  std::ranges::copy(held, problem.held.begin());
  problem.played = f.values<int>(4);
  problem.steps = f.values<int>(5);
  problem.passable = f.values<Cards>(6);
  problem.drawable = f.values<Cards>(7);

  const auto objective = [&](const Fields& o) { return read_objective(o, problem); };
  const auto way = [&](const Fields& w) { return Way{w.number(0), w.records(1, objective)}; };
  const auto goal = [&](const Fields& g) { return g.records(0, way); };
  problem.duties = f.records(8, goal);
  problem.goals = f.records(9, goal);
  problem.options = f.records(10, [&](const Fields& o) {
    return Option{o.values<Seats>(0), o.values<std::vector<int>>(1), o.records(2, goal)};
  });
  return problem;
}

nb::object run(Solver& solver, std::int64_t nodes, double seconds) {
  using Clock = std::chrono::steady_clock;
  const auto begun = Clock::now();
  double next_check = 0.02;
  bool signalled = false;
  Outcome outcome;
  {
    nb::gil_scoped_release released;
    outcome = solver.run(nodes, [&] {
      const double elapsed = std::chrono::duration<double>(Clock::now() - begun).count();
      if (elapsed >= next_check && !signalled) {
        next_check = elapsed + 0.02;
        nb::gil_scoped_acquire held;
        signalled = PyErr_CheckSignals() != 0;
      }
      return signalled || elapsed >= seconds;
    });
  }
  if (signalled) throw nb::python_error();
  if (outcome == Outcome::kOpen) return nb::none();
  if (outcome == Outcome::kLost) return nb::bool_(false);
  const Win& win = solver.win();
  return nb::make_tuple(win.option, win.owners, win.step, win.passed, win.drawn, win.cards);
}

}  // namespace
}  // namespace crew

NB_MODULE(_kernel, module) {
  using namespace crew;
  nb::class_<Solver>(module, "Solver")
      .def("__init__",
           [](Solver* self, nb::handle problem, bool loose_first) {
             new (self) Solver(read_problem(Fields(problem)), loose_first);
           })
      .def_prop_ro("nodes", &Solver::nodes)
      .def_prop_ro("plain", &Solver::plain)
      .def("run", &run);
}
