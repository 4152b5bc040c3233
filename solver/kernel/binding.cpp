// The Python module: crew/kernel.hpp, with exceptions for errors, a time limit and Ctrl-C.
#include <nanobind/nanobind.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "crew/kernel.hpp"

namespace nb = nanobind;

namespace {

using Flat = std::vector<std::int64_t>;
using Clock = std::chrono::steady_clock;
constexpr double kSignalSeconds = 0.02;
constexpr std::chrono::microseconds kNap{50};

void check(crew::Error error) {
  if (error) throw std::invalid_argument(error);
}

void refuse_if(bool busy) {
  if (busy) throw std::runtime_error("the search is already running");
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

// Says when to give up: at a time limit, or after Ctrl-C. Python runs meanwhile.
class Watch {
 public:
  Watch(bool& busy, double seconds) : released_(busy), seconds_(seconds) {}

  // Only for the thread that made it.
  bool operator()() {
    const double elapsed = std::chrono::duration<double>(Clock::now() - begun_).count();
    if (elapsed >= next_check_ && !signalled) {
      next_check_ = elapsed + kSignalSeconds;
      signalled = released_.signalled();
    }
    return signalled || elapsed >= seconds_;
  }

  bool signalled = false;

 private:
  Released released_;
  const Clock::time_point begun_ = Clock::now();
  const double seconds_;
  double next_check_ = kSignalSeconds;
};

// Runs `work` under a watch.
template <class Work>
void watched(bool& busy, double seconds, Work work) {
  bool signalled;
  {
    Watch watch(busy, seconds);
    work(watch);
    signalled = watch.signalled;
  }
  if (signalled) throw nb::python_error();
}

struct Answer {
  crew::Outcome outcome = crew::Outcome::kOpen;
  crew::Win win;

  void take(crew::Solver& solver, std::int64_t nodes, const std::function<bool()>& stop) {
    outcome = solver.run(nodes, stop);
    if (outcome == crew::Outcome::kWon) win = solver.win();
  }

  nb::object for_python() const {
    if (outcome == crew::Outcome::kOpen) return nb::none();
    if (outcome == crew::Outcome::kLost) return nb::bool_(false);
    return nb::make_tuple(win.option, win.owners, win.step, win.passed, win.drawn, win.cards);
  }
};

class Solver {
 public:
  Solver(const Flat& problem, unsigned without, int first) {
    check(solver_.load(problem, {without, static_cast<crew::First>(first)}));
  }

  std::int64_t nodes() { return idle().nodes(); }
  void ask(const Flat& question) { check(idle().ask(question)); }

  nb::object run(std::int64_t nodes, double seconds) {
    if (!idle().asked()) throw std::runtime_error("the search has no question");
    // A copy, since making Python objects can run a finaliser, and so another thread.
    Answer answer;
    watched(busy_, seconds, [&](Watch& watch) { answer.take(solver_, nodes, std::ref(watch)); });
    return answer.for_python();
  }

 private:
  crew::Solver& idle() {
    refuse_if(busy_);
    return solver_;
  }

  crew::Solver solver_;
  bool busy_ = false;  // read and written only under the GIL
};

// Many problems, each with its questions. A problem stays with one thread, so no answer depends on
// how many there are.
class Batch {
 public:
  void add(Flat problem, std::vector<Flat> questions) {
    idle();
    const std::size_t count = questions.size();
    jobs_.push_back({std::move(problem), std::move(questions), std::vector<Answer>(count)});
  }

  void run(std::int64_t nodes, double seconds, int threads) {
    idle();
    next_ = 0;
    stopped_ = false;
    watched(busy_, seconds, [&](Watch& watch) {
      std::vector<std::thread> helpers;
      std::atomic<std::size_t> finished = 0;
      try {
        while (std::ssize(helpers) + 1 < std::min<std::ptrdiff_t>(threads, std::ssize(jobs_)))
          helpers.emplace_back([&] { work(nodes, [&] { return stopped_.load(); }), ++finished; });
      } catch (const std::exception&) {  // as in WebAssembly: this thread does their share
      }
      const auto stop = [&] { return watch() ? stopped_ = true : stopped_.load(); };
      work(nodes, stop);
      while (finished < helpers.size() && !stop()) std::this_thread::sleep_for(kNap);
      for (std::thread& helper : helpers) helper.join();
    });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  nb::list answers(std::size_t job) {
    idle();
    nb::list list;
    for (const Answer& answer : std::vector(jobs_.at(job).answers))
      list.append(answer.for_python());
    return list;
  }

 private:
  struct Job {
    Flat problem;
    std::vector<Flat> questions;
    std::vector<Answer> answers;
  };

  void idle() const { refuse_if(busy_); }

  void work(std::int64_t nodes, const std::function<bool()>& stop) {
    try {
      crew::Solver solver;
      for (std::size_t next; !stopped_ && (next = next_++) < jobs_.size();) {
        Job& job = jobs_[next];
        check(solver.load(job.problem));
        for (std::size_t i = 0; i < job.questions.size(); ++i) {
          check(solver.ask(job.questions[i]));
          job.answers[i].take(solver, nodes, stop);
        }
      }
    } catch (const std::exception&) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
      stopped_ = true;
    }
  }

  std::vector<Job> jobs_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;  // for the failure
  std::exception_ptr failure_;
  bool busy_ = false;
};

}  // namespace

NB_MODULE(_kernel, module) {
  // A daemon thread may still hold a solver when Python exits.
  nb::set_leak_warnings(false);
  nb::list rules;
  for (const char* name : crew::kRuleNames) rules.append(name);
  module.attr("RULES") = nb::tuple(rules);
  nb::class_<Solver>(module, "Solver")
      .def(nb::init<const Flat&, unsigned, int>())
      .def_prop_ro("nodes", &Solver::nodes)
      .def("ask", &Solver::ask)
      .def("run", &Solver::run);
  nb::class_<Batch>(module, "Batch")
      .def(nb::init<>())
      .def("add", &Batch::add)
      .def("run", &Batch::run)
      .def("answers", &Batch::answers);
}
