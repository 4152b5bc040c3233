#include "bounds/counts.hpp"

#include <algorithm>
#include <utility>

namespace crew {
namespace {

constexpr int kWhole = 256;

// How many 256ths cost a point: a card matters less than a trick.
int unit(const Count& count) { return count.kind == Count::kCaptured ? 16 : 8; }

// However many costs are added up, they must not come to look like a proof.
int plus(int cost, int more) { return more >= kNever ? kNever : std::min(cost + more, kNever / 2); }

}  // namespace

int CountBounds::weigh() {
  weigh_hands();

  int cost = 0;
  for (const Objective* objective : goals_.counts)
    if ((cost = plus(cost, weigh(*objective))) >= kNever) return kNever;
  for (std::size_t i = 0; i < goals_.choices.size(); ++i) {
    int cheapest = kNever;
    for (int way : each(position_.alive[i])) {
      int sum = 0;
      for (const Objective& objective : goals_.choices[i][way]->objectives)
        if ((sum = plus(sum, weigh(objective))) >= cheapest) break;
      cheapest = std::min(cheapest, sum);
    }
    if ((cost = plus(cost, cheapest)) >= kNever) return kNever;
  }
  return cost;
}

void CountBounds::weigh_hands() {
  static constexpr int kByHigherCards[9] = {24, 13, 7, 4, 2, 1, 1, 1, 1};
  int total = 0;
  for (int seat = 0; seat < shape_.seats; ++seat) {
    const Cards others = position_.unplayed & ~shape_.hand[seat];
    int strength = seat == position_.leader ? 8 : 0;
    for (int card : each(shape_.hand[seat])) {
      const int higher = size(others & suit_cards(suit_of(card)) & ~below(card));
      strength += has(kRockets, card) ? 36 - 5 * higher : kByHigherCards[higher];
    }
    total += strength_[seat] = strength;
  }
  for (int& strength : strength_) strength = strength * kWhole / total;
}

Tally CountBounds::bounded(const Count& count) const {
  const Problem& problem = goals_.problem;
  Tally t = tally(goals_, position_, count);
  switch (count.kind) {
    case Count::kCaptured: {
      const int seat = lowest(count.winners);
      const Cards cards = count.cards & position_.unplayed & ~limits_.barred[seat];
      t.most = std::min({t.most, size(cards), limits_.most[seat] * problem.seats});
      Cards sure = cards & limits_.needed;
      for (int other = 0; other < problem.seats; ++other)
        if (other != seat) sure &= limits_.barred[other];
      t.least = size(sure);
      return t;
    }
    case Count::kTricks: {
      int most = 0;
      TrickSet possible = 0;
      for (int seat : each(count.winners)) {
        const TrickSet inside = limits_.may_win[seat] & count.among;
        const int sure = plain_tricks(problem, count) ? limits_.least[seat] : 0;
        t.least += std::max(0, sure - size(limits_.may_win[seat] & ~count.among));
        most += std::min(limits_.most[seat], size(inside));
        possible |= inside;
      }
      t.most = std::min({t.most, most, size(possible)});
      return t;
    }
  }
  unknown_kind();
}

// In 256ths.
int CountBounds::expected(const Count& count, Tally t) const {
  int share = 0;
  for (int seat : each(count.winners)) share += strength_[seat];
  int more = t.most * share;
  if (count.kind == Count::kCaptured) {
    // Everybody plays a card to the tricks that they win, so their own cards are likelier.
    const int own = size(count.cards & shape_.hand[lowest(count.winners)]);
    more += std::min(own, t.most) * share / 2;
  } else if (count.filter >= 0) {
    const Filter& filter = goals_.problem.filters[count.filter];
    int risky = 0;
    for (int seat : each(count.winners & count.leaders))
      risky += size(shape_.hand[seat] & filter.winning & filter.led);
    more = std::min(risky, t.most) * kWhole / 2;
  }
  return t.now * kWhole + std::clamp(more, t.least * kWhole, std::max(t.least, t.most) * kWhole);
}

// kNever only with a proof that the objective cannot be met. 0 is always safe.
int CountBounds::weigh(const Objective& objective) {
  switch (objective.kind) {
    case Objective::kBetween:
      return weigh_between(objective);
    case Objective::kCompare:
      return weigh_compare(objective);
    case Objective::kOrder:
    case Objective::kPlace:
      break;  // never among the counts
  }
  unknown_kind();
}

int CountBounds::weigh_between(const Objective& objective) {
  const Count& count = objective.count;
  const Tally t = bounded(count);
  const Outcome outcome = within(objective, t);
  if (outcome != Outcome::kOpen) return outcome == Outcome::kLost ? kNever : 0;
  const int wanted = objective.low - t.now;
  if (wanted > 0 && count.kind == Count::kTricks && count.filter >= 0)
    return distance(count, wanted);
  const int guess = expected(count, t);
  const int miss = std::max({0, objective.low * kWhole - guess, guess - objective.high * kWhole});
  return miss / unit(count) + (count.kind == Count::kCaptured ? 6 : 12) * std::max(0, wanted);
}

int CountBounds::weigh_compare(const Objective& objective) const {
  const Tally t = bounded(objective.count), less = bounded(objective.less);
  if (t.now + t.most - less.now - less.least < objective.low) return kNever;
  const int lead =
      expected(objective.count, t) - expected(objective.less, less) - objective.low * kWhole;
  return std::max(0, -lead) / unit(objective.count) +
         4 * std::max(0, objective.low - t.now + less.now);
}

// Each of the tricks still wanted needs a winning card of its own.
int CountBounds::distance(const Count& count, int tricks) {
  const Filter& filter = goals_.problem.filters[count.filter];
  std::array<int, kCards> distances;
  int found = 0;
  for (int seat : each(count.winners)) {
    const TrickSet chances = limits_.may_win[seat] & count.among;
    if (!chances) continue;
    const Cards cards = shape_.hand[seat] & filter.winning & filter.only;
    const auto try_with = [&](int card) {
      Wish wish = wish_for(goals_, position_, limits_, seat, card);
      wish.winning &= card < 0 ? cards : bit(card);
      wish.company &= filter.only;
      wish.tricks = std::min(wish.tricks, highest(chances) + 1 - position_.trick);
      if (const int d = distance(filter, wish); d < kNever) distances[found++] = d;
    };
    if (tricks == 1 && !single(cards))
      try_with(-1);
    else
      for (int card : each(cards)) try_with(card);
  }
  if (found < tricks) return kNever;
  std::sort(distances.begin(), distances.begin() + found);
  int cost = 0;
  for (int i = 0; i < tricks; ++i) cost += kCardCost + 4 * distances[i];
  return cost;
}

// A trick has one card of each hand, so a card can be in it only if some cards of the other hands
// bring its rank to the sum.
bool CountBounds::fit_sum(const Filter& filter, Wish& wish) const {
  using Sums = std::uint64_t;
  const auto with_card = [](Sums sums, unsigned ranks) {
    Sums more = 0;
    for (int rank : each(ranks)) more |= sums << (rank + 1);
    return more;
  };
  const auto usable = [&](int seat) {
    return shape_.hand[seat] & wish.company & (seat == wish.winner ? wish.winning : kAllCards);
  };
  BySeat<unsigned> ranks;
  for (int seat = 0; seat < shape_.seats; ++seat) ranks[seat] = ranks_of(usable(seat));
  // By seat: the sums so far from which the later seats can reach the goal.
  BySeat<Sums> enough;
  Sums goal =
      below(std::clamp(filter.most_sum + 1, 0, 63)) & ~below(std::clamp(filter.least_sum, 0, 63));
  for (int seat = shape_.seats; seat-- > 0;) {
    enough[seat] = std::exchange(goal, 0);
    for (int rank : each(ranks[seat])) goal |= enough[seat] >> (rank + 1);
  }
  if (!has(goal, 0)) return false;
  Sums sums = 1;
  for (int seat = 0; seat < shape_.seats; ++seat) {
    for (int rank : each(ranks[seat]))
      if (!(sums << (rank + 1) & enough[seat]))
        wish.company &= ~(shape_.hand[seat] & rank_cards(rank + 1));
    sums = with_card(sums, ranks[seat]);
  }
  return true;
}

int CountBounds::distance(const Filter& filter, Wish wish) {
  if (filter.adds_ranks() && goals_.settings.uses(Rule::kRankSums) && !fit_sum(filter, wish))
    return kNever;
  // One set that the trick must draw on is tried card by card; the rest are let off.
  const Cards beaten =
      filter.beaten == kAllCards ? kAllCards : filter.beaten & ~shape_.hand[wish.winner];
  const Cards wanted = filter.contains.empty() ? beaten : filter.contains.back();
  if (wanted == kAllCards) return shape_.distance(wish);
  int nearest = kNever;
  const Cards frozen = wish.frozen;
  for (int card : each(wanted & position_.unplayed & ~limits_.barred[wish.winner])) {
    wish.card = card;
    wish.frozen = frozen | bit(card);
    nearest = std::min(nearest, shape_.distance(wish));
  }
  return nearest;
}

Wish wish_for(const Goals& goals, const Position& position, const Limits& limits, int winner,
              int card) {
  Wish wish{winner, card};
  const TrickSet chances = limits.may_win[winner];
  wish.tricks = chances ? highest(chances) + 1 - position.trick : 0;
  wish.company = position.unplayed & ~limits.barred[winner];
  wish.winning = wish.company & ~limits.no_win[winner];
  wish.unbeaten = limits.must_win;
  if (card >= 0) {
    if (has(goals.strictly_before[card], card)) wish.tricks = 0;  // it waits for itself
    wish.frozen = bit(card) | goals.after[card];
    wish.company &= ~goals.strictly_before[card];
    // A later card shares the trick only if all that it waits for is gone by then.
    for (int later : each(goals.after[card] & wish.company))
      if (has(goals.strictly_before[later], card) ||
          goals.before[later] & goals.after[card] & limits.barred[winner])
        wish.company &= ~bit(later);
  }
  return wish;
}

}  // namespace crew
