#include "search/goals.hpp"

#include <algorithm>

namespace crew {

int task_card(const Goal& duty) {
  Cards card = 0;
  for (const Way& way : duty) {
    if (way.objectives.size() != 1) return -1;
    const Objective& objective = way.objectives[0];
    const bool capture = objective.kind == Objective::kBetween &&
                         objective.count.kind == Count::kCaptured &&
                         objective.count.winners == 1u << way.seat;
    if (!capture || objective.low != 1 || objective.high < 1 || !objective.count.cards) return -1;
    card |= objective.count.cards;
  }
  return single(card) ? lowest(card) : -1;
}

bool idle(const Goal& duty) {
  return std::ranges::all_of(duty, [](const Way& way) { return way.objectives.empty(); });
}

Goals::Goals(const Problem& problem, Settings settings, const Option& option, const Shares& shares,
             const std::vector<Seats>& owners, const Layout& layout)
    : problem(problem),
      settings(settings),
      shares(shares),
      owners(owners),
      open_cards(owners.size(), -1) {
  const auto ways_of = [](const Goal& goal, int seat, int only = -1) {
    std::vector<const Way*> ways;
    for (int number = 0; const Way& way : goal)
      if ((seat < 0 || way.seat == seat) && (only < 0 || only == number++)) ways.push_back(&way);
    return ways;
  };
  // Any other duty with several seats left binds nobody yet, which only makes the problem easier.
  for (std::size_t duty = 0; duty < owners.size(); ++duty) {
    const bool settled = single(owners[duty]);
    const int card = task_card(problem.duties[duty]);
    const auto& ways = problem.duties[duty];
    if (card >= 0 && (settled ? std::ranges::count(ways, lowest(owners[duty]), &Way::seat) > 0
                              : settings.uses(Rule::kOpenOwners))) {
      give(bit(card), owners[duty]);
      tasks |= bit(card);
      if (settled) continue;
      open_cards[duty] = card;
      open |= bit(card);
    } else if (settled) {
      add(ways_of(ways, lowest(owners[duty]), option.ways.empty() ? -1 : option.ways[duty]));
    }
  }
  if (size(tasks) != std::ssize(owners)) tasks = 0;
  for (const auto* goals : {&problem.goals, &option.goals})
    for (const Goal& goal : *goals) add(ways_of(goal, -1));
  for (Cards cards : barred) guarded |= cards;
  close_order(layout.later);
  sort_counts();
}

void Goals::sort_counts() {
  const auto plain = [&](const Objective& objective) { return plain_tricks(problem, objective); };
  const auto to_front = [](auto& items, auto test) {
    std::size_t front = 0;
    for (auto& item : items)
      if (test(item)) std::swap(items[front++], item);
    return front;
  };
  plain_counts = to_front(counts, [&](const Objective* objective) { return plain(*objective); });
  plain_choices = to_front(choices, [&](const std::vector<const Way*>& ways) {
    return std::ranges::all_of(
        ways, [&](const Way* way) { return std::ranges::all_of(way->objectives, plain); });
  });
  for (const Objective* objective : counts) note_count(*objective);
}

std::size_t Goals::counted_set(Cards cards) {
  const std::size_t index = std::ranges::find(counted, cards, &Counted::cards) - counted.begin();
  if (index == counted.size() && index < kMostCounted)
    counted.emplace_back(Counted{cards, {}, {}}).high.fill(kNoLimit);
  return index;
}

void Goals::note_count(const Objective& objective) {
  const Count &count = objective.count, &less = objective.less;
  const bool between = objective.kind == Objective::kBetween;
  if (!between && objective.kind != Objective::kCompare) return;
  if (count.kind == Count::kCaptured) {
    const std::size_t set = counted_set(count.cards);
    const int seat = lowest(count.winners);
    if (between && count.cards & kRockets) rocket_counts.push_back(&objective);
    if (set == kMostCounted) return;
    if (between) {
      counted[set].low[seat] = std::max(counted[set].low[seat], objective.low);
      counted[set].high[seat] = std::min(counted[set].high[seat], objective.high);
    } else if (less.kind == Count::kCaptured && counted_set(less.cards) < kMostCounted) {
      rivalries.push_back(
          {set, counted_set(less.cards), seat, lowest(less.winners), objective.low});
    }
  } else if (between && count.filter >= 0) {
    const Filter& filter = problem.filters[count.filter];
    if (filter.winning != kAllCards && filter.winning & kRockets)
      rocket_counts.push_back(&objective);
    const bool always =
        count.winners == below(problem.seats) && !(below(problem.tricks) & ~count.among);
    if (objective.high <= 0 && always && filter.by_card_led() && settings.uses(Rule::kLeads))
      for (int seat : each(count.leaders)) {
        no_lead[seat] |= filter.led;
        shy_leaders |= 1u << seat;
      }
  }
}

void Goals::give(Cards cards, Seats seats) {
  needed |= cards;
  for (int seat = 0; seat < problem.seats; ++seat)
    if (!has(seats, seat)) barred[seat] |= cards;
}

void Goals::add(std::vector<const Way*> ways) {
  for (const Way* way : ways)
    for (const Objective& objective : way->objectives) note_filters(objective);
  if (ways.size() == 1) {
    for (const Objective& objective : ways[0]->objectives) add(objective);
  } else {
    choices.push_back(std::move(ways));
  }
}

void Goals::note_filters(const Objective& objective) {
  for (int filter : {objective.count.filter, objective.less.filter})
    if (filter >= 0 && std::ranges::find(filters, filter) == filters.end())
      filters.push_back(filter);
}

void Goals::add(const Objective& objective) {
  const Count& count = objective.count;
  switch (objective.kind) {
    case Objective::kBetween:
      if (count.kind != Count::kCaptured) return counts.push_back(&objective);
      if (objective.low == size(count.cards) && objective.high >= objective.low)
        give(count.cards, count.winners);
      else if (objective.low == 0 && objective.high == 0)
        barred[lowest(count.winners)] |= count.cards;
      else
        counts.push_back(&objective);
      return;
    case Objective::kCompare:
      return counts.push_back(&objective);
    case Objective::kOrder:
      for (int card : each(objective.then)) {
        before[card] |= objective.first;
        if (objective.strict) strictly_before[card] |= objective.first;
      }
      early |= objective.first;
      late |= objective.then;
      return;
    case Objective::kPlace:
      needed |= objective.first;
      return places.push_back(&objective);
  }
  unknown_kind();
}

// A card in a column must also wait for the one on top of it.
void Goals::close_order(const Hands& hands) {
  Cards waiting = late;
  for (const auto [top, under] : std::span(hands.columns).first(hands.column_count)) {
    before[under] |= bit(top);
    strictly_before[under] |= bit(top);
    waiting |= bit(under);
  }
  for (int middle : each(waiting))
    for (int card : each(waiting)) {
      if (!has(before[card], middle)) continue;
      const bool strict = has(strictly_before[card], middle);
      strictly_before[card] |= strict ? before[middle] : strictly_before[middle];
      before[card] |= before[middle];
    }
  for (int card : each(waiting))
    for (int earlier : each(before[card])) after[earlier] |= bit(card);
}

std::optional<Cards> Goals::noticed() const {
  if (!choices.empty()) return std::nullopt;
  Cards cards = needed | guarded | early | late;
  const auto note_count = [&](const Count& count) {
    switch (count.kind) {
      case Count::kCaptured:
        cards |= count.cards;
        return true;
      case Count::kTricks: {
        if (count.filter < 0 || count.leaders != below(problem.seats)) return false;
        const Filter& filter = problem.filters[count.filter];
        const Cards telling = filter.contains.empty() ? filter.winning : filter.contains[0];
        cards |= telling;
        return telling != kAllCards && (filter.led & filter.closing) == kAllCards;
      }
    }
    unknown_kind();
  };
  // False is always safe: there is then no loose game.
  const auto note = [&](const Objective* objective) {
    switch (objective->kind) {
      case Objective::kBetween:
        return note_count(objective->count);
      case Objective::kCompare:
        return note_count(objective->count) && note_count(objective->less);
      case Objective::kOrder:
      case Objective::kPlace:
        break;  // never among the counts
    }
    unknown_kind();
  };
  if (!std::ranges::all_of(counts, note)) return std::nullopt;
  return cards;
}

std::vector<Cards> Goals::named_sets() const {
  std::vector<Cards> sets;
  sets.reserve(64);
  sets.insert(sets.end(), {needed & ~kRockets, needed & kRockets, open});
  for (Cards cards : barred) sets.insert(sets.end(), {cards & kRockets, cards & ~kRockets});
  for (int card : each(early | late))
    sets.insert(sets.end(), {before[card], strictly_before[card], after[card]});
  for (int card : each(early)) {
    Cards strictly_after = 0;
    for (int later : each(after[card]))
      if (has(strictly_before[later], card)) strictly_after |= bit(later);
    sets.push_back(strictly_after);
  }
  for (int card : each(open))
    if (std::ranges::count(open_cards, card) > 1) sets.push_back(bit(card));
  const auto name = [&](const Objective& objective) { name_sets(problem, objective, sets); };
  for (const Objective* place : places) name(*place);
  for (const Objective* objective : counts) name(*objective);
  for (const auto& ways : choices)
    for (const Way* way : ways) std::ranges::for_each(way->objectives, name);
  return sets;
}

}  // namespace crew
