#include "bounds/limits.hpp"

#include <algorithm>

namespace crew {
namespace {

// A count at its ceiling forbids any more, and one with no chance to spare needs them all.
void tighten(const Goals& goals, const Position& position, const Objective& objective,
             Limits& limits) {
  const Problem& problem = goals.problem;
  const Count& count = objective.count;
  const Tally t = tally(goals, position, count);
  const int wanted = objective.low - t.now, room = objective.high - t.now;
  int tricks = 0;  // that the count still needs
  switch (count.kind) {
    case Count::kCaptured: {
      const Cards cards = count.cards & position.unplayed;
      if (wanted == size(cards)) limits.needed |= cards;
      for (int seat = 0; seat < problem.seats; ++seat)
        if (has(count.winners, seat) ? room == 0 : wanted == size(cards))
          limits.barred[seat] |= cards;
      tricks = (wanted + problem.seats - 1) / problem.seats;
      break;
    }
    case Count::kTricks: {
      const TrickSet ahead = future(problem, position), among = ahead & count.among;
      const Cards winning = winning_cards(problem, count) & position.unplayed;
      if (wanted == size(winning)) limits.must_win |= winning;
      for (int seat = 0; seat < problem.seats; ++seat) {
        if (!has(count.winners, seat)) {
          if (wanted == size(among)) limits.may_win[seat] &= ~among;
        } else if (plain_tricks(problem, count)) {
          if (room == 0) limits.may_win[seat] &= ~among;
          limits.most[seat] = std::min(limits.most[seat], room + size(ahead & ~among));
        } else if (room == 0 && among == ahead) {
          limits.no_win[seat] |= winning;
        }
      }
      if (wanted > 0 && count.filter >= 0) {
        // If one card alone will do, it must fall to a seat whose trick counts.
        const Filter& filter = problem.filters[count.filter];
        const auto need = [&](Cards cards) {
          if (!single(cards &= position.unplayed)) return;
          limits.needed |= cards;
          for (int seat : each(below(problem.seats) & ~count.winners)) limits.barred[seat] |= cards;
        };
        if (filter.beaten != kAllCards) need(filter.beaten);
        for (Cards cards : filter.contains) need(cards);
      }
      tricks = wanted;
      break;
    }
  }
  if (single(count.winners)) {
    int& least = limits.least[lowest(count.winners)];
    least = std::max(least, tricks);
  }
}

// Whoever wins any trick but the last leads the next, which uses up a card that it may lead.
void limit_leads(const Goals& goals, const Position& position, const Holdings& holdings,
                 Limits& limits) {
  for (int seat : each(goals.shy_leaders)) {
    const int leads = holdings.most(seat, position.unplayed & ~goals.no_lead[seat]);
    const TrickSet last = 1u << (goals.problem.tricks - 1);
    if (!leads) limits.may_win[seat] &= last;
    limits.most[seat] = std::min(limits.most[seat], leads + bool(limits.may_win[seat] & last));
  }
}

// Every remaining trick has exactly one winner.
bool share_out_tricks(const Problem& problem, const Position& position, Limits& limits) {
  const int left = problem.tricks - position.trick;
  int least = 0, most = 0;
  TrickSet covered = 0;
  for (int seat = 0; seat < problem.seats; ++seat) {
    limits.most[seat] = std::min(limits.most[seat], size(limits.may_win[seat]));
    if (limits.most[seat] <= 0) limits.may_win[seat] = 0;
    covered |= limits.may_win[seat];
    least += limits.least[seat];
    most += limits.most[seat];
  }
  if (size(covered) < left) return false;
  for (int seat = 0; seat < problem.seats; ++seat) {
    const int others_least = least - limits.least[seat], others_most = most - limits.most[seat];
    limits.least[seat] = std::max(limits.least[seat], left - others_most);
    limits.most[seat] = std::min(limits.most[seat], left - others_least);
    if (limits.least[seat] > limits.most[seat]) return false;
    if (!limits.most[seat]) limits.may_win[seat] = 0;
  }
  return true;
}

}  // namespace

Holdings::Holdings(const Board& board, const Position& position, bool passing)
    : passing(passing), colours(position.unplayed & ~kRockets) {
  const Problem& problem = board.goals.problem;
  for (int seat = 0; seat < problem.seats; ++seat) {
    hand[seat] = board.layout.later.held[seat] & position.unplayed;
    spare[seat] = size(problem.held[seat]) - problem.tricks;
    if (spare[seat]) may_remain |= hand[seat] | (passing ? colours : 0);
    if (position.credits[seat]) may_remain |= hand[seat] & board.equivalents.unnamed();
  }
}

std::optional<Rule> find_limits(const Board& board, const Position& position, Game game,
                                const Holdings& holdings, WinnerOrders& orders, Limits& limits) {
  const Goals& goals = board.goals;
  const Problem& problem = goals.problem;
  const Settings settings = goals.settings;
  for (const Objective* objective : goals.counts)
    if (objective->kind == Objective::kBetween) tighten(goals, position, *objective, limits);
  limit_leads(goals, position, holdings, limits);
  const auto share_out = [&] {
    return !settings.uses(Rule::kTrickCounts) || share_out_tricks(problem, position, limits);
  };
  if (!share_out()) return Rule::kTrickCounts;

  // The loose game shares its bounds with the rough one, and may have thrown a rocket.
  const bool thrown = game != kExact && board.neutral(kLoose) & position.unplayed & kRockets;
  if (settings.uses(Rule::kRockets) && !thrown &&
      !(limit_rockets(board, position, holdings, limits) && share_out()))
    return Rule::kRockets;
  if (settings.uses(Rule::kCardCounts) &&
      !(limit_captures(goals, position, holdings, limits) && share_out()))
    return Rule::kCardCounts;
  for (int card : each((limits.needed | limits.must_win) & position.unplayed))
    if (has(goals.strictly_before[card], card)) return Rule::kCounts;  // it waits for itself
  if (settings.uses(Rule::kWinnerOrders) && !orders.possible(position, limits))
    return Rule::kWinnerOrders;
  return std::nullopt;
}

}  // namespace crew
