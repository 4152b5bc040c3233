#include "bounds/bounds.hpp"

#include <algorithm>

#include "bounds/counts.hpp"

namespace crew {
namespace {

// Every needed card must fall in some trick that one of its takers wins.
int weigh_needed_cards(const Goals& goals, const Position& position, Shape& shape, Limits& limits,
                       std::vector<Seats>& owners) {
  const Cards needed = limits.needed & position.unplayed;
  std::array<BySeat<int>, kCards> distances;
  const auto takers = [&](int card) { return limits.takers(card, shape.seats); };
  const auto narrow_owners = [&] {
    for (std::size_t duty = 0; duty < owners.size(); ++duty)
      if (const int card = goals.open_cards[duty]; card >= 0 && has(needed, card))
        owners[duty] &= takers(card);
    if (!goals.shares.narrow(owners)) return false;
    for (std::size_t duty = 0; duty < owners.size(); ++duty)
      if (const int card = goals.open_cards[duty]; card >= 0 && has(needed, card))
        for (int seat : each(below(shape.seats) & ~owners[duty])) limits.barred[seat] |= bit(card);
    return true;
  };

  // An open task goes to whoever wins it, so the other tasks must still fit the shares.
  const bool share_out = goals.open && goals.settings.uses(Rule::kShares);
  if (share_out) {
    current_owners(goals, position, owners);
    if (!narrow_owners()) return kNever;
  }
  if (!goals.settings.uses(Rule::kSuitLengths)) return 0;
  const auto weigh_all = [&](auto distance) {
    std::array<int, kCards> nearest;
    Cards placed = 0;
    for (int seat = 0; seat < shape.seats; ++seat)
      for (int card : each(needed & ~limits.barred[seat])) {
        const int far = distance(card, seat);
        if (far < kNever) {
          nearest[card] = has(placed, card) ? std::min(nearest[card], far) : far;
          placed |= bit(card);
        } else if (limits.barred[seat] |= bit(card); !takers(card)) {
          return kNever;
        }
      }
    if (placed != needed) return kNever;
    int cost = 0;
    for (int card : each(needed)) cost += kCardCost + 3 * nearest[card];
    return cost;
  };
  const BySeat<Cards> barred = limits.barred;
  const int cost = weigh_all([&](int card, int seat) {
    return distances[card][seat] = shape.distance(wish_for(goals, position, limits, seat, card));
  });
  if (cost < kNever && share_out && limits.barred != barred)
    return narrow_owners() ? weigh_all([&](int card, int seat) { return distances[card][seat]; })
                           : kNever;
  return cost;
}

// The tasks that a seat must still take have to fit into its tricks, beside the rockets. Each
// rocket wins a trick, or falls to a higher one of another seat that does.
class Packing {
 public:
  Packing(const Goals& goals, const Position& position, const Shape& shape)
      : goals_(goals), shape_(shape), left_(goals.problem.tricks - position.trick) {
    for (int seat = 0; seat < shape.seats; ++seat)
      done_[seat] = size(position.captured[seat] & goals.tasks);
  }

  bool fits(Cards rockets) {
    if (goals_.shares.tricks_needed(done_) > left_) return false;
    if (!rockets) return true;
    const int rocket = highest(rockets);
    int holder = 0;
    while (!has(shape_.hand[holder], rocket)) ++holder;
    assert(holder < shape_.seats);
    tricks_.push_back({holder, 0});
    for (std::size_t i = tricks_.size(); i-- > 0;) {
      const auto [winner, players] = tricks_[i];
      if (!has(players, holder)) {
        tricks_[i].players |= 1u << holder;
        --done_[winner];
        if (fits(rockets ^ bit(rocket))) return true;
        ++done_[winner];
        tricks_[i].players = players;
      }
      if (!players) tricks_.pop_back();
    }
    return false;
  }

 private:
  struct RocketTrick {
    int winner;
    Seats players;
  };

  const Goals& goals_;
  const Shape& shape_;
  const int left_;
  BySeat<int> done_{};
  std::vector<RocketTrick> tricks_;
};

bool enough_tricks(const Board& board, const Position& position, Game game, const Shape& shape) {
  const Goals& goals = board.goals;
  const Problem& problem = goals.problem;
  const int tasks = size(goals.tasks & position.unplayed), left = problem.tricks - position.trick;
  // With at most one task a trick there is room enough.
  if (!goals.shares.limited() || tasks <= left) return true;
  // Rockets are left out where one may have been thrown, be another, be a task or be left over.
  Cards rockets = game != kExact || (position.ghosts | goals.tasks) & kRockets
                      ? 0
                      : position.unplayed & kRockets;
  for (int seat = 0; seat < shape.seats; ++seat)
    if (size(problem.held[seat]) > problem.tricks && shape.hand[seat] & rockets) rockets = 0;
  return Packing(goals, position, shape).fits(rockets);
}

}  // namespace

void Bounds::narrow(Position& position, Game game, Estimate& estimate) {
  if (narrows()) return void(may_be_won(position, game, estimate));
  estimate.barred = board.goals.barred;
  estimate.next = static_cast<Seats>(below(board.goals.problem.seats));
}

bool Bounds::may_be_won(Position& position, Game game, Estimate& estimate) {
  if (rough(game)) add_rough_ghosts(board, position);
  const Goals& goals = board.goals;
  const Problem& problem = goals.problem;
  estimate = {goals.barred, static_cast<Seats>(below(problem.seats)), 0};

  const Settings settings = goals.settings;
  Limits limits(goals, position);
  const auto lost = [&](Rule rule) { return estimate.refuted_by = rule, false; };
  if (limited() && settings.uses(Rule::kCounts))
    if (const auto rule = find_limits(board, position, game, {board, position}, orders_, limits))
      return lost(*rule);
  Shape shape(board, position);
  if (goals.shy_leaders && shape.rounds() < problem.tricks - position.trick)
    return lost(Rule::kLeads);
  if (settings.uses(Rule::kPacking) && !enough_tricks(board, position, game, shape))
    return lost(Rule::kPacking);
  for (int suit = 0; suit < kRocket && settings.uses(Rule::kOneSuit); ++suit)
    if (size(goals.needed & position.unplayed & suit_cards(suit)) > 1 &&
        !suits_.winnable(suit, position, shape))
      return lost(Rule::kOneSuit);
  if (goals.counting() && settings.uses(Rule::kCounts))
    estimate.cost = CountBounds(goals, position, shape, limits).weigh();
  if (estimate.cost >= kNever) return lost(Rule::kCounts);
  estimate.cost += weigh_needed_cards(goals, position, shape, limits, owners_);
  estimate.barred = limits.barred;
  for (int seat = 0; seat < problem.seats; ++seat)
    if (!has(limits.may_win[seat], position.trick)) estimate.next &= ~(1u << seat);
  return estimate.cost < kNever || lost(Rule::kSuitLengths);
}

}  // namespace crew
