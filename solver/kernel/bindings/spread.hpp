// Does many jobs on several threads. WebAssembly has neither threads nor exceptions.
#pragma once

#include <algorithm>
#include <atomic>

#include "crew/crew.h"
#include "crew/kernel.hpp"

#ifdef __cpp_exceptions
#include <chrono>
#include <thread>
#endif

namespace crew {

using Stop = std::function<bool()>;

// The library's only exception is a failed allocation, and none may cross into C.
template <class Work>
Error guarded(Work work) {
#ifdef __cpp_exceptions
  try {
    return work();
  } catch (const std::exception&) {
    return crew_out_of_memory;
  }
#else
  return work();
#endif
}

// Does jobs 0 to `count` - 1, until `stop` says so or one fails. Each thread has a `Worker` of its
// own, and a job stays with one thread, so no answer depends on how many there are.
template <class Worker, class Do>
Error spread(std::size_t count, [[maybe_unused]] int threads, const Stop& stop, Do job) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> stopped = false;
  std::atomic<Error> failure = nullptr;
  const auto work = [&](const Stop& halt) {
    const Error error = guarded([&]() -> Error {
      Worker worker;
      for (std::size_t number; !stopped && (number = next++) < count;)
        if (const Error failed = job(worker, number, halt)) return failed;
      return nullptr;
    });
    if (error) failure = error, stopped = true;
  };
  const Stop watch = [&] { return stop() ? stopped = true : stopped.load(); };
#ifdef __cpp_exceptions
  std::atomic<std::size_t> finished = 0;
  std::vector<std::thread> helpers;
  try {
    while (std::ssize(helpers) + 1 < std::min<std::ptrdiff_t>(threads, count))
      helpers.emplace_back([&] { work([&] { return stopped.load(); }), ++finished; });
  } catch (const std::exception&) {  // no more threads: this one does their share
  }
  work(watch);
  while (finished < helpers.size() && !watch())
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  for (std::thread& helper : helpers) helper.join();
#else
  work(watch);
#endif
  return failure;
}

}  // namespace crew
