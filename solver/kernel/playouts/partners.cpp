#include "playouts/partners.hpp"

#include <numeric>

namespace crew {
namespace {

// A real player makes about so many choices at random, as far as the habits can tell.
constexpr double kWhims = 0.06;
// The chance that all follow the advice, that the owners were not picked but came by lot, and that
// no partner ever shows a card.
constexpr double kTraits[] = {0.25, 0.2, 0.05};

template <class Numbers>
double total(const Numbers& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

}  // namespace

Evidence::Evidence(const Habits& habits, const Problem& problem, Players& players,
                   const Hands& hands, int me, Dice& dice)
    : hands_(hands), seats_(problem.seats), commander_(problem.leader), dummy_(dummy_of(hands)) {
  me_ = player(me);
  for (auto* chances : {&picks_, &shows_, &cards_})
    for (ByKind& each : *chances) each.fill(1);
  lots_.fill(1);
  const auto witness = [&](Choice& choice, std::uint64_t made) {
    return hear(habits, choice, made, dice);
  };
  if (!players.recall(hands, witness)) return;
  for (int table = 0; table < kTables; ++table) {
    double weight = !(table & kQuiet && shown_);
    for (int trait = 0; trait < std::ssize(kTraits); ++trait)
      weight *= has(table, trait) ? kTraits[trait] : 1 - kTraits[trait];
    for (int seat = 0; seat < seats_; ++seat) weight *= total(kinds(table, seat));
    tables_[table] = weight;
  }
}

int Evidence::hear(const Habits& habits, Choice& choice, std::uint64_t made, Dice& dice) {
  const int seat = player(choice.seat);
  const double by_lot = static_cast<double>(size(made)) / choice.alternatives.size();
  const bool picking = choice.stage == Choice::kTake, showing = choice.stage == Choice::kShow;
  const int first = lowest(made);
  shown_ |= showing && seat != me_ && choice.alternatives[first].move != Choice::kNothing;
  // Only my silence is news to me: the table may be a quiet one.
  if (seat != me_ || showing) {
    if (picking) lots_[seat] *= by_lot;
    consider(habits, choice);
    for (int kind = 0; kind < kKindCount; ++kind) {
      const Style style = kKinds[kind].manner.style;
      if (!kind || style != kKinds[kind - 1].manner.style) rate(habits, style, choice);
      lean(kKinds[choice.tense ? 0 : kind].read_heat, choice);
      double chance = 0;
      for (int index : each(made)) chance += choice.alternatives[index].chance;
      auto& chances = picking ? picks_ : showing ? shows_ : cards_;
      chances[seat][kind] *= (1 - kWhims) * chance + kWhims * by_lot;
    }
  }
  return nth(made, dice.below(size(made)));
}

Evidence::ByKind Evidence::kinds(int table, int seat) const {
  ByKind kinds;
  for (int kind = 0; kind < kKindCount; ++kind)
    kinds[kind] = (table & kAdvised || seat == me_ ? !kind : kKinds[kind].share) *
                  cards_[seat][kind] * (table & kByLot ? lots_[seat] : picks_[seat][kind]) *
                  (table & kQuiet ? 1 : shows_[seat][kind]);
  return kinds;
}

double Evidence::weight() const { return total(tables_); }

Seating Evidence::seating(Dice& dice) const {
  const int table = dice.among(tables_);
  Seating seating{hands_, {}, bool(table & kQuiet)};
  for (int seat = 0; seat < seats_; ++seat)
    seating.manners[seat] = kKinds[dice.among(kinds(table, seat))].manner;
  if (!(table & kAdvised)) seating.manners[me_].style = kHelper;
  if (dummy_ >= 0) seating.manners[dummy_] = seating.manners[commander_];
  return seating;
}

}  // namespace crew
