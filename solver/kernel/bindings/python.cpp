// The Python module: crew/crew.h with exceptions for errors, a time limit and Ctrl-C.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <memory>
#include <stdexcept>
#include <thread>

#include "crew/crew.h"

namespace nb = nanobind;

namespace {

using Clock = std::chrono::steady_clock;
using Words = std::vector<std::int64_t>;
constexpr double kSignalSeconds = 0.1;  // each look may have to wait for another thread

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

class Kernel {
 public:
  // Only a call with `seconds` lets other threads run.
  Words call(const char* name, const Words& words, std::optional<double> seconds) {
    if (busy_) throw std::runtime_error("the search is already running");
    if (!kernel_) throw std::bad_alloc();
    const char* error;
    bool signalled = false;
    if (seconds) {
      Watch watch(busy_, *seconds);
      const auto stop = [](void* each) -> int { return (*static_cast<Watch*>(each))(); };
      error = crew_call(kernel_.get(), name, words.data(), words.size(), stop, &watch);
      signalled = watch.signalled;
    } else {
      error = crew_call(kernel_.get(), name, words.data(), words.size(), nullptr, nullptr);
    }
    if (signalled) throw nb::python_error();
    if (error == crew_out_of_memory) throw std::bad_alloc();
    if (error) throw std::invalid_argument(error);
    const std::int64_t* reply = crew_reply(kernel_.get());
    return Words(reply + 1, reply + 1 + *reply);
  }

 private:
  std::unique_ptr<crew_kernel, decltype(&crew_close)> kernel_{crew_open(), crew_close};
  bool busy_ = false;  // read and written only under the GIL
};

}  // namespace

NB_MODULE(_kernel, module) {
  // A daemon thread may still hold a kernel when Python exits.
  nb::set_leak_warnings(false);
  nb::class_<Kernel>(module, "Kernel")
      .def(nb::init<>())
      .def("call", &Kernel::call, nb::arg(), nb::arg(), nb::arg().none() = nb::none());
}
