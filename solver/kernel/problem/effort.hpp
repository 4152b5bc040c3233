// Counts work in nodes, and now and then asks whether to give up.
#pragma once

#include <algorithm>

#include "crew/kernel.hpp"

namespace crew {

class Effort {
 public:
  // Playing a trick is one node. These take about so many times as long.
  static constexpr int kWeighing = 3, kListing = 4, kSetUp = 20;

  std::int64_t nodes = 0;

  void allow(std::int64_t more, const std::function<bool()>& stop) {
    limit_ = nodes + std::min(more, Solver::kEndless - nodes);
    stop_ = &stop;
    next_poll_ = nodes;
  }

  bool spent() {
    if (nodes >= next_poll_) {
      next_poll_ = nodes + kPollEvery;
      if (*stop_ && (*stop_)()) limit_ = nodes;
    }
    return nodes >= limit_;
  }

 private:
  static constexpr std::int64_t kPollEvery = 20'000;
  std::int64_t limit_ = 0, next_poll_ = 0;
  const std::function<bool()>* stop_ = nullptr;
};

}  // namespace crew
