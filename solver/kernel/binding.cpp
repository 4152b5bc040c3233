// The Python module: crew/kernel.hpp, with exceptions for errors, a time limit and Ctrl-C.
#include <nanobind/nanobind.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <stdexcept>
#include <thread>

#include "crew/kernel.hpp"

namespace nb = nanobind;

namespace {

using Flat = std::vector<std::int64_t>;
using Clock = std::chrono::steady_clock;
constexpr double kSignalSeconds = 0.02;

void check(crew::Error error) {
  if (error) throw nb::value_error(error);
}

// Lets other threads run for as long as it lives.
class Released {
 public:
  explicit Released(bool& busy) : busy_(busy = true), thread_(PyEval_SaveThread()) {}
  ~Released() noexcept(false) {
    take_gil();
    busy_ = false;
  }

  // Whether a signal handler has raised an exception.
  bool signalled() {
    take_gil();
    const bool raised = PyErr_CheckSignals() != 0;
    thread_ = PyEval_SaveThread();
    return raised;
  }

 private:
  // Once Python is exiting, it ends a thread that asks for the GIL by unwinding its stack, and
  // that aborts the process at the first noexcept frame. So the thread sleeps here instead.
  void take_gil() {
    struct Guard {
      bool returned = false;
      ~Guard() {
        while (!returned) std::this_thread::sleep_for(std::chrono::hours(1));
      }
    } guard;
    PyEval_RestoreThread(thread_);
    guard.returned = true;
  }

  bool& busy_;
  PyThreadState* thread_;
};

class Solver {
 public:
  Solver(const Flat& problem, unsigned without, bool loose_first) {
    check(solver_.load(problem, {without, loose_first}));
  }

  bool plain() { return idle().plain(); }
  std::int64_t nodes() { return idle().nodes(); }
  void ask(const Flat& question) { check(idle().ask(question)); }

  nb::object run(std::int64_t nodes, double seconds) {
    if (!idle().asked()) throw std::runtime_error("the search has no question");
    const auto begun = Clock::now();
    double next_check = kSignalSeconds;
    bool signalled = false;
    crew::Outcome outcome;
    {
      Released released(busy_);
      const auto stop = [&] {
        const double elapsed = std::chrono::duration<double>(Clock::now() - begun).count();
        if (elapsed >= next_check && !signalled) {
          next_check = elapsed + kSignalSeconds;
          signalled = released.signalled();
        }
        return signalled || elapsed >= seconds;
      };
      outcome = solver_.run(nodes, std::ref(stop));
    }
    if (signalled) throw nb::python_error();
    if (outcome == crew::Outcome::kOpen) return nb::none();
    if (outcome == crew::Outcome::kLost) return nb::bool_(false);
    // A copy, since making Python objects can run a finaliser, and so another thread.
    const crew::Win win = solver_.win();
    return nb::make_tuple(win.option, win.owners, win.step, win.passed, win.drawn, win.cards);
  }

 private:
  crew::Solver& idle() {
    if (busy_) throw std::runtime_error("the search is already running");
    return solver_;
  }

  crew::Solver solver_;
  bool busy_ = false;  // read and written only under the GIL
};

}  // namespace

NB_MODULE(_kernel, module) {
  // A daemon thread may still hold a solver when Python exits.
  nb::set_leak_warnings(false);
  nb::list rules;
  for (const char* name : crew::kRuleNames) rules.append(name);
  module.attr("RULES") = nb::tuple(rules);
  nb::class_<Solver>(module, "Solver")
      .def(nb::init<const Flat&, unsigned, bool>())
      .def_prop_ro("nodes", &Solver::nodes)
      .def_prop_ro("plain", &Solver::plain)
      .def("ask", &Solver::ask)
      .def("run", &Solver::run);
}
