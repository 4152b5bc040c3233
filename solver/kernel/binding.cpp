// The Python module: the headers of crew/, with exceptions for errors, a time limit and Ctrl-C.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "jobs.hpp"

namespace nb = nanobind;

namespace {

using crew::Answer, crew::Flat;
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

nb::object for_python(const Answer& answer) {
  const auto& [outcome, win] = answer;
  if (outcome == crew::Outcome::kOpen) return nb::none();
  if (outcome == crew::Outcome::kLost) return nb::bool_(false);
  return nb::make_tuple(win.option, win.owners, win.step, win.passed, win.drawn, win.cards);
}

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
    return for_python(answer);
  }

 private:
  crew::Solver& idle() {
    refuse_if(busy_);
    return solver_;
  }

  crew::Solver solver_;
  bool busy_ = false;  // read and written only under the GIL
};

// Does jobs 0 to `count` - 1 on several threads, each with a `Worker` of its own, until the watch
// says stop. A job stays with one thread, so no answer depends on how many there are.
template <class Worker, class Do>
void spread(bool& busy, double seconds, int threads, std::size_t count, Do job) {
  std::atomic<std::size_t> next = 0, finished = 0;
  std::atomic<bool> stopped = false;
  std::mutex mutex;  // for the failure
  std::exception_ptr failure;
  const auto work = [&](const std::function<bool()>& stop) {
    try {
      Worker worker;
      for (std::size_t number; !stopped && (number = next++) < count;) job(worker, number, stop);
    } catch (const std::exception&) {
      const std::lock_guard lock(mutex);
      failure = std::current_exception();
      stopped = true;
    }
  };
  watched(busy, seconds, [&](Watch& watch) {
    std::vector<std::thread> helpers;
    try {
      while (std::ssize(helpers) + 1 < std::min<std::ptrdiff_t>(threads, count))
        helpers.emplace_back([&] { work([&] { return stopped.load(); }), ++finished; });
    } catch (const std::exception&) {  // no more threads: this thread does their share
    }
    const auto stop = [&] { return watch() ? stopped = true : stopped.load(); };
    work(stop);
    while (finished < helpers.size() && !stop()) std::this_thread::sleep_for(kNap);
    for (std::thread& helper : helpers) helper.join();
  });
  if (failure) std::rethrow_exception(failure);
}

// Many problems, each with its questions.
class Batch {
 public:
  void add(Flat problem, std::vector<Flat> questions) {
    idle();
    jobs_.emplace_back(std::move(problem), std::move(questions));
  }

  void run(std::int64_t nodes, double seconds, int threads) {
    idle();
    const auto decide = [&](crew::Solver& solver, std::size_t number, const auto& stop) {
      check(jobs_[number].decide(solver, nodes, stop));
    };
    spread<crew::Solver>(busy_, seconds, threads, jobs_.size(), decide);
  }

  nb::list answers(std::size_t job) {
    idle();
    nb::list list;
    for (const Answer& answer : std::vector(jobs_.at(job).answers)) list.append(for_python(answer));
    return list;
  }

 private:
  void idle() const { refuse_if(busy_); }

  std::vector<crew::Job> jobs_;
  bool busy_ = false;
};

class Habits {
 public:
  explicit Habits(const nb::bytes& bytes) {
    check(habits_.load({static_cast<const std::int8_t*>(bytes.data()), bytes.size()}));
  }

  crew::Leanings leanings(const Flat& problem, const crew::Moment& moment) const {
    crew::Leanings found;
    check(crew::lean(habits_, problem, moment, found));
    return found;
  }

  auto play(const std::vector<crew::PlayJob>& jobs, int games, int threads) const {
    std::vector<crew::Played> results(jobs.size());
    const auto play_job = [&](crew::Playouts& playouts, std::size_t number, const auto& stop) {
      check(crew::play_out(playouts, habits_, jobs[number], games, stop, results[number]));
    };
    bool busy = false;  // the habits never change, so any number of calls may run at once
    spread<crew::Playouts>(busy, std::numeric_limits<double>::infinity(), threads, jobs.size(),
                           play_job);
    return results;
  }

 private:
  crew::Habits habits_;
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
  nb::class_<Habits>(module, "Habits")
      .def(nb::init<const nb::bytes&>())
      .def("leanings", &Habits::leanings)
      .def("play", &Habits::play);
}
