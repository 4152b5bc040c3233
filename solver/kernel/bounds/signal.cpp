#include "bounds/signal.hpp"

namespace crew {
namespace {

// Nothing can interrupt this, so it gives up after some 50 ms and says yes, which is always safe.
constexpr int kMostSteps = 300'000, kStepsPerAllocation = 150;

}  // namespace

AnySignal::AnySignal(const Problem& problem, Settings settings, const Question& question,
                     Effort& effort)
    : problem_(problem), settings_(settings), passing_(!question.steps.empty()), effort_(effort) {
  Cards passable = 0;
  for (Cards cards : question.passable) passable |= cards;
  applies_ = settings.uses(Rule::kCounts) && settings.uses(Rule::kAnySignal) &&
             question.drawable.empty() && !(passable & kRockets);
  Hands& hands = layout_.first;
  hands.held = problem.held;
  for (const Column column : problem.columns)
    if (!((bit(column.top) | bit(column.under)) & passable))
      hands.columns[hands.column_count++] = column;
  layout_.later = hands;
}

std::optional<Limits> AnySignal::limits(const Option& option, const Shares& shares,
                                        std::vector<Seats>& owners) {
  if (!applies_) return Limits(problem_, 0);
  effort_.spend(Stage::kSetUps, Effort::kSetUp);
  if (!shares.narrow(owners)) return std::nullopt;
  const Goals goals(problem_, settings_, option, shares, owners, layout_);
  Position position = opening(goals);
  if (judge(goals, position) == Outcome::kLost) return std::nullopt;
  const Board board(goals, layout_);
  WinnerOrders orders(goals);
  Limits limits(goals, position);
  const Holdings holdings(board, position, passing_);
  const bool possible = !find_limits(board, position, kExact, holdings, orders, limits);
  steps_ += orders.steps();
  return possible ? std::optional(limits) : std::nullopt;
}

bool AnySignal::possible(const Option& option, const Shares& shares, std::vector<Seats> owners,
                         std::span<const int> duties) {
  if (!applies_ || (steps_ += kStepsPerAllocation) > kMostSteps) return true;
  if (!limits(option, shares, owners)) return false;
  const auto open = std::ranges::find_if(duties, [&](int duty) { return !single(owners[duty]); });
  if (open == duties.end()) return true;
  for (int seat : each(owners[*open])) {
    owners[*open] = 1u << seat;
    if (possible(option, shares, owners, duties)) return true;
  }
  return false;
}

}  // namespace crew
