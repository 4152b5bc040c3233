#include "solver.hpp"

#include <algorithm>
#include <numeric>

namespace crew {
namespace {

constexpr std::int64_t kShortest = 3000;     // nodes: about one dive to the last trick
constexpr std::size_t kMostReady = 100'000;  // bounds the memory
constexpr int kLastRound = 36;

const auto more_detours = [](const auto& a, const auto& b) {
  return std::tie(a.detours, a.id) > std::tie(b.detours, b.id);
};

}  // namespace

Solver::Solver(Problem problem, bool loose_first)
    : problem_(std::move(problem)),
      loose_first_(loose_first),
      layouts_(count_layouts(problem_)),
      roots_(layouts_ * problem_.options.size()) {
  for (const Option& option : problem_.options) shares_.emplace_back(option, problem_.seats);
  for (std::size_t duty = 0; duty < problem_.duties.size(); ++duty)
    if (task_card(problem_.duties[duty]) < 0 && !idle(problem_.duties[duty]))
      branching_.push_back(static_cast<int>(duty));
  // A stride with no factor in common visits every layout once, and varies every card early on.
  if (layouts_ > 2)
    for (stride_ = layouts_ * 618 / 1000; std::gcd(stride_, layouts_) != 1;) ++stride_;
}

Outcome Solver::run(std::int64_t nodes, std::function<bool()> interrupted) {
  effort_.allow(nodes, std::move(interrupted));
  while (!effort_.spent()) {
    if (to_add_ > 0) {
      if (next_root_ < roots_) add_root();
      if (!partial_.empty() && round_ > 0) resume_partial();
      if (--to_add_ == 0 || !unseen() || ready_.size() >= kMostReady) {
        to_add_ = 0;
        std::ranges::sort(ready_, {},
                          [](const SetUp& s) { return std::tuple(s.cost + 8 * s.searches, s.id); });
        round_ends_ = effort_.nodes + (8 * kShortest << round_);
      }
    } else if (cursor_ < ready_.size() && effort_.nodes < round_ends_) {
      // The best gets the round's full allowance, the second half of it, and so on.
      const std::int64_t allowance = (kShortest << round_) / static_cast<std::int64_t>(cursor_ + 1);
      SetUp& set_up = ready_[cursor_++];
      const Outcome outcome = search(set_up, std::max(kShortest, allowance));
      if (outcome == Outcome::kWon) return outcome;
      set_up.lost = outcome == Outcome::kLost;
    } else {
      next_round();
      if (ready_.empty() && !unseen()) return Outcome::kLost;
    }
  }
  return Outcome::kOpen;
}

void Solver::next_round() {
  std::erase_if(ready_, [](const SetUp& set_up) { return set_up.lost; });
  round_ = std::min(round_ + 1, kLastRound);
  cursor_ = 0;
  // The first round has the plainest set-up alone: no hand-over, and the tokens as they lie.
  to_add_ = round_ ? std::int64_t{branching_.empty() ? 16 : 2} << round_ : 1;
}

void Solver::add_root() {
  const std::uint64_t number = next_root_++, options = problem_.options.size();
  const int option = static_cast<int>(number % options);
  SetUp set_up{option, number / options * stride_ % layouts_, problem_.options[option].owners};
  ++effort_.nodes;
  const auto layout = make_layout(problem_, set_up.layout);
  if (layout && promising(set_up, *layout)) complete(std::move(set_up), *layout);
}

void Solver::resume_partial() {
  std::ranges::pop_heap(partial_, more_detours);
  SetUp set_up = std::move(partial_.back());
  partial_.pop_back();
  const Layout layout = *make_layout(problem_, set_up.layout);
  complete(std::move(set_up), layout);
}

// Gives out the open duties, the one with the clearest favourite first. The other seats that
// could take each duty are kept for later.
void Solver::complete(SetUp set_up, const Layout& layout) {
  while (true) {
    std::vector<SetUp> clearest;
    int widest_gap = -1;
    for (int duty : branching_) {
      if (single(set_up.owners[duty])) continue;
      std::vector<SetUp> choices;
      for (int seat : each(set_up.owners[duty])) {
        SetUp choice = set_up;
        choice.owners[duty] = 1u << seat;
        if (promising(choice, layout))
          choices.push_back(std::move(choice));
        else
          set_up.owners[duty] &= ~(1u << seat);
      }
      if (choices.empty()) return;
      std::ranges::stable_sort(choices, {}, &SetUp::cost);
      const int gap = choices.size() == 1 ? kNever : choices[1].cost - choices[0].cost;
      if (gap > widest_gap) std::tie(widest_gap, clearest) = std::pair(gap, std::move(choices));
      if (gap == kNever) break;
    }
    if (clearest.empty()) break;
    for (SetUp& other : std::span(clearest).subspan(1)) {
      other.detours += 1 + other.cost - clearest[0].cost;
      other.id = ids_++;
      partial_.push_back(std::move(other));
      std::ranges::push_heap(partial_, more_detours);
    }
    set_up = std::move(clearest[0]);
  }
  set_up.id = ids_++;
  ready_.push_back(std::move(set_up));
}

bool Solver::promising(SetUp& set_up, const Layout& layout) {
  effort_.nodes += 20;
  if (!shares_[set_up.option].narrow(set_up.owners)) return false;
  const Goals goals(problem_, problem_.options[set_up.option], shares_[set_up.option],
                    set_up.owners, layout);
  Position position = opening(goals);
  const Outcome outcome = judge(goals, position);
  if (outcome != Outcome::kOpen) return outcome == Outcome::kWon;
  Estimate estimate;
  const Board board(goals, layout);
  if (!Bounds(board).may_be_won(position, estimate)) return false;
  set_up.cost = estimate.cost;
  return true;
}

bool Solver::loosely_lost(SetUp& set_up, const Board& board, std::int64_t nodes) {
  if (set_up.loosely_won || !board.goals.noticed()) return false;
  const Board loose(board.goals, board.layout, true);
  const Outcome outcome =
      Search(loose, set_up.id, table_, effort_).run(nodes, mix(set_up.searches));
  set_up.loosely_won = outcome == Outcome::kWon;
  return outcome == Outcome::kLost;
}

Outcome Solver::search(SetUp& set_up, std::int64_t nodes) {
  const Layout layout = *make_layout(problem_, set_up.layout);
  const Goals goals(problem_, problem_.options[set_up.option], shares_[set_up.option],
                    set_up.owners, layout);
  const Board board(goals, layout);
  Search search(board, set_up.id, table_, effort_);
  effort_.nodes += 50;
  // A bad first trick can hide a win for a long time, so start again now and then. The table
  // keeps what was refuted, and the dives grow, so that a refutation still ends.
  const std::int64_t ends = effort_.nodes + nodes;
  const std::int64_t dive = std::max(kShortest, nodes / 8);
  Outcome outcome = Outcome::kOpen;
  while (outcome == Outcome::kOpen && effort_.nodes < ends && !effort_.spent()) {
    const int searches = set_up.searches++;
    if ((searches || loose_first_) && loosely_lost(set_up, board, 4 * dive)) return Outcome::kLost;
    outcome = search.run(dive, searches ? mix(searches) : 0);
  }
  if (outcome != Outcome::kWon) return outcome;
  const auto by_seat = [&](const BySeat<int>& cards, bool used) {
    return std::vector(cards.begin(), cards.begin() + (used ? problem_.seats : 0));
  };
  win_ = {set_up.option,
          layout.step,
          search.owners(),
          by_seat(layout.passed, layout.step),
          by_seat(layout.drawn, layout.drawn_cards),
          search.cards()};
  return outcome;
}

}  // namespace crew
