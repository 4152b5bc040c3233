#include "playouts/aims.hpp"

#include <algorithm>

namespace crew {
namespace {

Cards named(Cards set) { return set == kAllCards ? 0 : set; }

int shortfall(const Goals& goals, const Position& position, const Way& way) {
  int sum = 0;
  for (const Objective& objective : way.objectives)
    if (objective.kind == Objective::kBetween)
      sum += std::max(0, objective.low - tally(goals, position, objective.count).now);
  return sum;
}

}  // namespace

void Aim::operator|=(const Aim& other) {
  must |= other.must, wanted |= other.wanted, shunned |= other.shunned, barred |= other.barred;
  win_with |= other.win_with, not_win_with |= other.not_win_with, no_lead |= other.no_lead;
  up = std::max(up, other.up), down = std::max(down, other.down);
  tricks_short = std::max(tricks_short, other.tricks_short);
  tricks_room = std::min(tricks_room, other.tricks_room);
  keen_later |= other.keen_later, shy_later |= other.shy_later;
  special_trick |= other.special_trick;
}

Aims::Aims(const Goals& goals, const Position& position) {
  const int seats = goals.problem.seats;
  for (int seat = 0; seat < seats; ++seat) {
    of[seat].barred = goals.barred[seat] & position.unplayed;
    of[seat].must = goals.needed & goals.guarded & ~goals.barred[seat] & position.unplayed;
    if (const Cards cards = goals.barred[seat] & ~goals.needed; cards & position.unplayed)
      note(goals, position, {Count::kCaptured, 1u << seat, 0, cards}, 0, 0, 0, false);
  }
  if (!goals.counting()) return;
  for (const Objective* objective : goals.counts) add(goals, position, *objective, true);
  // Of several ways, the crew heads for the nearest.
  for (std::size_t choice = 0; choice < goals.choices.size(); ++choice) {
    const Way* nearest = nullptr;
    int least = kNoLimit;
    for (int way : each(position.alive[choice]))
      if (const int gap = shortfall(goals, position, *goals.choices[choice][way]); gap < least)
        least = gap, nearest = goals.choices[choice][way];
    if (!nearest) continue;
    for (const Objective& objective : nearest->objectives)
      add(goals, position, objective, single(position.alive[choice]));
  }
  for (int seat = 0; seat < seats; ++seat)
    for (int other = 0; other < seats; ++other)
      if (other != seat) of[other].barred |= of[seat].must;
}

void Aims::add(const Goals& goals, const Position& position, const Objective& objective,
               bool firm) {
  const Count& count = objective.count;
  switch (objective.kind) {
    case Objective::kBetween: {
      const Tally t = tally(goals, position, count);
      const int lacking = objective.low - t.now, room = objective.high - t.now;
      const bool capped = room < t.most, plain = plain_tricks(goals.problem, count);
      if (lacking > 0 || capped)
        note(goals, position, count, lacking, capped ? room : kNoLimit, t.most - lacking + !firm,
             false);
      if (lacking > 0) press(goals, position, count, firm && lacking >= t.most ? kMust : kRather);
      if (capped && (lacking <= 0 || !plain))
        press(goals, position, count, firm && room <= 0 ? kMustNot : kRatherNot);
      if (!plain || single(count.winners)) missing += std::max(0, lacking);
      if (!plain || !single(count.winners)) return;
      Aim& aim = of[lowest(count.winners)];
      aim.tricks_short = std::max(aim.tricks_short, lacking);
      if (capped && has(count.among, position.trick))
        aim.tricks_room = std::clamp(room, 0, aim.tricks_room);
      aim.shy_later |= capped;
      return;
    }
    case Objective::kCompare: {
      const Tally less = tally(goals, position, objective.less);
      const Tally more = tally(goals, position, count);
      const int spare = more.now - less.now - objective.low;
      if (spare >= less.most) return;
      const int slack = firm && objective.always ? 0 : more.most + spare;
      if (!objective.always || spare < 0)
        note(goals, position, count, -spare, kNoLimit, slack, true);
      if (spare <= 2) note(goals, position, objective.less, 0, spare, slack, true);
      if (spare > 1) return;
      missing += std::max(0, -spare);
      const bool tight = firm && objective.always && spare <= 0;
      if (spare < 0) press(goals, position, count, tight ? kMust : kRather);
      if (spare <= 0 || !objective.always)
        press(goals, position, objective.less, tight ? kMustNot : kRatherNot);
      return;
    }
    case Objective::kOrder:
    case Objective::kPlace:
      return;  // the goals have these as cards that wait
  }
  unknown_kind();
}

void Aims::note(const Goals& goals, const Position& position, const Count& count, int lacking,
                int room, int spare, bool compared) {
  Need need(goals.problem, count, position.unplayed);
  need.lacking = std::max(0, lacking), need.room = std::max(0, room), need.spare = spare;
  need.due = need.captures() || has(count.among, position.trick), need.compared = compared;
  // A later trick is worth a thought only if it cannot be spared.
  if (need.due || (lacking > 0 && spare <= 0)) needs.add(need);
}

void Aims::press(const Goals& goals, const Position& position, const Count& count, Urge urge) {
  const bool due = has(count.among, position.trick);
  if (count.kind == Count::kCaptured) {
    Aim& aim = of[lowest(count.winners)];
    Cards& cards = urge == kMust      ? aim.must
                   : urge == kRather  ? aim.wanted
                   : urge == kMustNot ? aim.barred
                                      : aim.shunned;
    cards |= count.cards & position.unplayed;
  } else if (count.filter >= 0) {
    press_filter(goals.problem, count, urge, due);
  } else if (single(count.winners)) {
    Aim& aim = of[lowest(count.winners)];
    int& reason = urge > 0 ? aim.up : aim.down;
    if (due) reason = std::max(reason, std::abs(urge));
    if ((count.among & future(goals.problem, position)) >> (position.trick + 1))
      (urge > 0 ? aim.keen_later : aim.shy_later) = true;
  }
}

void Aims::press_filter(const Problem& problem, const Count& count, Urge urge, bool due) {
  const Filter& filter = problem.filters[count.filter];
  if (urge < 0) {
    if (!due) return;
    for (int seat : each(count.leaders)) of[seat].no_lead |= named(filter.led);
    for (int seat : each(count.winners)) of[seat].not_win_with |= named(filter.winning);
    return;
  }
  Cards cards = named(filter.beaten) | named(filter.only) | named(filter.closing);
  for (Cards set : filter.contains) cards |= set;
  for (int rank = 1; rank <= 9 && filter.adds_ranks(); ++rank)
    if (filter.least_sum <= rank * problem.seats && rank * problem.seats <= filter.most_sum)
      cards |= rank_cards(rank) & ~kRockets;
  if (!due) kept |= cards | named(filter.winning);
  for (int seat : each(count.winners)) {
    Aim& aim = of[seat];
    aim.keen_later |= !due && single(count.winners);
    if (!due) continue;
    aim.win_with |= named(filter.winning);
    aim.wanted |= cards;
    aim.special_trick = true;
  }
}

}  // namespace crew
