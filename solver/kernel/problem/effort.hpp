// Counts work in nodes, and now and then asks whether to give up.
#pragma once

#include <algorithm>

#include "crew/kernel.hpp"

namespace crew {

class Effort {
 public:
  // Playing a trick is one node. These take about so many times as long.
  static constexpr int kOrderStep = 2, kWeighing = 3, kListing = 4, kSetUp = 20;

  const Work& work() const { return work_; }
  std::int64_t nodes() const { return nodes_; }
  std::int64_t nodes(Stage stage) const { return work_.nodes[static_cast<int>(stage)]; }
  void spend(Stage stage, std::int64_t nodes) {
    nodes_ += nodes;
    work_.nodes[static_cast<int>(stage)] += nodes;
  }
  void note_cut(Rule rule) { ++work_.cuts[static_cast<int>(rule)]; }

  void allow(std::int64_t more, const std::function<bool()>& stop) {
    limit_ = nodes_ + std::min(more, Solver::kEndless - nodes_);
    stop_ = &stop;
    next_poll_ = nodes_;
  }

  bool spent() {
    if (nodes_ >= next_poll_) {
      next_poll_ = nodes_ + kPollEvery;
      if (*stop_ && (*stop_)()) limit_ = nodes_;
    }
    return nodes_ >= limit_;
  }

 private:
  static constexpr std::int64_t kPollEvery = 20'000;
  Work work_;
  std::int64_t nodes_ = 0, limit_ = 0, next_poll_ = 0;
  const std::function<bool()>* stop_ = nullptr;
};

}  // namespace crew
