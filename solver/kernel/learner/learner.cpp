#include "learner/learner.hpp"

#include <utility>

namespace crew {

// A draw moves cards in mid-game, and a face-down card that is passed moves in the columns.
bool Learner::can_answer(const Problem& problem, const Question& question) {
  for (Cards cards : question.passable)
    for (const Column column : problem.columns)
      if (has(cards, column.under)) return false;
  return question.drawable.empty();
}

Learner::Learner(const Problem& problem, const Question& question,
                 std::span<const Candidate> candidates)
    : problem_(problem),
      question_(question),
      play_(f_, problem, question),
      chosen_(problem.options.size()) {
  for (const Candidate& each : candidates) chosen_[each.option] = f_.fresh();
  f_.add(chosen_);  // any one that holds will do
  add_owners(question);
  for (std::size_t duty = 0; duty < owners_.size(); ++duty) add_duty(duty);
  const auto add_goals = [&](const std::vector<Goal>& goals, Lit guard) {
    for (const Goal& goal : goals) witnesses_.clear(), add_ways(goal, -1, guard);
  };
  add_goals(problem.goals, kTrue);
  const auto limits_tricks = [&](const Candidate& each) {
    return std::ranges::min(each.limits.most) < problem.tricks;
  };
  const bool counting = !numbers_.empty() || std::ranges::any_of(candidates, limits_tricks);
  // Options that split_ways() made of one share the rest.
  std::map<int, Lit> binds;
  for (const Candidate& each : candidates) {
    const Option& option = problem.options[each.option];
    const auto [known, fresh] = binds.try_emplace(option.number);
    if (fresh)
      add_shares(option, known->second = f_.fresh()), add_goals(option.goals, known->second);
    f_.add({-chosen_[each.option], known->second});
    add_limits(chosen_[each.option], each.limits);
  }
  if (counting) add_hand_counts();
  play_.link_captures();
  play_.order_equals(named_);
}

// How many of the cards that `seat` holds `taker` captures. Counts share their parts by suit.
Number Learner::captures(int taker, Cards cards, int seat) {
  Number total;
  for (int suit = 0; suit < kSuits; ++suit) {
    const Cards part = cards & suit_cards(suit) & play_.may_hold(seat);
    const auto [known, fresh] = captures_.try_emplace({taker, seat, part});
    for (int card : each(fresh ? part : 0))
      known->second =
          f_.plus(known->second, f_.both(play_.holds(seat, card), play_.captured(taker, card)));
    total = f_.plus(total, known->second);
  }
  return total;
}

const Number& Learner::tricks_won(int seat) {
  const Count won{.winners = 1u << seat,
                  .leaders = static_cast<Seats>(below(problem_.seats)),
                  .among = static_cast<TrickSet>(below(kMaxTricks))};
  return number(won, problem_.tricks);
}

// Each trick has one winner, who captures one card of every hand. Both are implied, but only
// through a pigeonhole argument.
void Learner::add_hand_counts() {
  Number all;
  for (int taker = 0; taker < problem_.seats; ++taker) {
    const Number& tricks = tricks_won(taker);
    all = f_.plus(all, tricks);
    for (int seat = 0; seat < problem_.seats; ++seat) {
      const Number cards = captures(taker, problem_.deck, seat);
      f_.ahead(kTrue, cards, tricks, 0);
      f_.ahead(kTrue, tricks, cards, 0);
    }
  }
  f_.between(kTrue, all, problem_.tricks, problem_.tricks);
}

void Learner::count_by_tricks() {
  for (const auto& [key, total] : numbers_) {
    const auto& [count, tricks] = key;
    if (count.kind != Count::kCaptured || tricks != problem_.tricks) continue;
    Number so_far;
    for (const OneTrick& trick : play_.tricks) {
      Number gain;
      for (int seat = 0; seat < problem_.seats; ++seat)
        gain = f_.plus(gain, f_.both(trick.wins[lowest(count.winners)],
                                     f_.any_of(among(trick.plays[seat], count.cards))));
      so_far = f_.plus(so_far, gain, size(count.cards));
    }
    f_.ahead(kTrue, so_far, total, 0);
    f_.ahead(kTrue, total, so_far, 0);
  }
}

void Learner::add_limits(Lit guard, const Limits& limits) {
  for (int seat = 0; seat < problem_.seats; ++seat) {
    if (limits.least[seat] > 0 || limits.most[seat] < problem_.tricks)
      f_.between(guard, tricks_won(seat), limits.least[seat], limits.most[seat]);
    for (int card : each(limits.barred[seat] & problem_.deck))
      f_.add({-guard, -play_.captured(seat, card)});
    for (int trick : each(below(problem_.tricks) & ~limits.may_win[seat]))
      f_.add({-guard, -play_.tricks[trick].wins[seat]});
  }
  for (int card : each(limits.needed & problem_.deck)) f_.add({-guard, play_.gone.back()[card]});
}

void Learner::add_owners(const Question& question) {
  for (std::size_t duty = 0; duty < problem_.duties.size(); ++duty) {
    Seats able = 0, allowed = 0;
    for (const Way& way : problem_.duties[duty]) able |= 1u << way.seat;
    for (const Option& option : problem_.options) allowed |= option.owners[duty];
    able &= allowed & (question.owners.empty() ? ~0u : question.owners[duty]);
    BySeat<Lit>& owns = owners_.emplace_back();
    const Lits picks = f_.choice(size(able));
    for (int pick = 0; int seat : each(able)) owns[seat] = picks[pick++];
    for (std::size_t option = 0; option < chosen_.size(); ++option)
      for (int seat : each(able & ~problem_.options[option].owners[duty]))
        f_.add({-chosen_[option], -owns[seat]});
  }
}

void Learner::add_shares(const Option& option, Lit chosen) {
  if (option.shares.empty()) return;
  Lits picks(option.shares.size());
  for (Lit& pick : picks) pick = f_.fresh();
  f_.add({-chosen}, picks);
  for (int seat = 0; seat < problem_.seats; ++seat) {
    Number owned;
    for (const BySeat<Lit>& owns : owners_) owned = f_.plus(owned, owns[seat]);
    for (std::size_t share = 0; share < picks.size(); ++share)
      f_.between(picks[share], owned, option.shares[share][seat], option.shares[share][seat]);
  }
}

void Learner::add_duty(std::size_t duty) {
  witnesses_.clear();
  for (int seat = 0; seat < problem_.seats; ++seat) {
    const Lit owns = owners_[duty][seat];
    if (owns == kFalse) continue;
    const Lits picks = add_ways(problem_.duties[duty], seat, owns);
    for (std::size_t option = 0; option < chosen_.size(); ++option)
      if (const auto& ways = problem_.options[option].ways; !ways.empty() && ways[duty] >= 0)
        f_.add(
            {-chosen_[option], -owns, ways[duty] < std::ssize(picks) ? picks[ways[duty]] : kFalse});
  }
}

// With `guard`, some way of the seat must hold, or with -1 any way. Returns a literal for each.
Lits Learner::add_ways(const Goal& goal, int seat, Lit guard) {
  const auto ours = [&](const Way& way) { return seat < 0 || way.seat == seat; };
  const bool several = std::ranges::count_if(goal, ours) > 1;
  Lits picks;
  for (const Way& way : goal) {
    if (!ours(way)) continue;
    const Lit pick = picks.emplace_back(several ? f_.fresh() : guard);
    witnesses_used_ = 0;
    for (const Objective& objective : way.objectives) add(pick, objective);
  }
  f_.add({-guard}, picks);
  return picks;
}

void Learner::add(Lit guard, const Objective& objective) {
  name_sets(problem_, objective, named_);
  const auto& gone = play_.gone;
  const int tricks = problem_.tricks;
  switch (objective.kind) {
    case Objective::kBetween:
      return add_between(guard, objective);
    case Objective::kCompare:
      for (int played = objective.always ? 1 : tricks; played <= tricks; ++played)
        f_.ahead(guard, number(objective.count, played), number(objective.less, played),
                 objective.low);
      return;
    case Objective::kOrder:
      for (int played = 1; played <= tricks; ++played) {
        Lits first;
        for (int card : each(objective.first))
          first.push_back(gone[played - objective.strict][card]);
        const Lit ready = f_.all_of(first);
        for (int card : each(objective.then)) f_.add({-guard, -gone[played][card], ready});
      }
      return;
    case Objective::kPlace: {
      const int card = lowest(objective.first);
      f_.add({-guard, gone[tricks][card]});
      // It has fallen exactly when enough of the others have.
      for (int played = 0; played <= tricks; ++played) {
        const Lit due = f_.count(among(gone[played], objective.then)).at_least(objective.low);
        f_.add({-guard, -due, gone[played][card]});
        f_.add({-guard, due, -gone[played][card]});
      }
      return;
    }
  }
  unknown_kind();
}

void Learner::add_between(Lit guard, const Objective& objective) {
  const Count& count = objective.count;
  const int tricks = problem_.tricks, low = objective.low, high = objective.high;
  if (count.kind == Count::kTricks && count.filter >= 0 && low == 1 && high >= tricks &&
      problem_.filters[count.filter].timeless())
    return add_one_trick(guard, count);
  const Lits lits = counted(count, tricks);
  if (high <= 1 || low >= std::ssize(lits) || (low <= 1 && high >= std::ssize(lits)))
    f_.between(guard, lits, low, high);
  else
    f_.between(guard, number(count, tricks), low, high);
}

void Learner::add_one_trick(Lit guard, const Count& count) {
  if (witnesses_used_ == witnesses_.size()) {
    Lits at = f_.choice(problem_.tricks);
    const OneTrick trick = play_.some_trick(at);
    witnesses_.push_back({std::move(at), trick, {}});
  }
  Witness& witness = witnesses_[witnesses_used_++];
  const auto [known, fresh] = witness.passes.try_emplace(count.filter);
  if (fresh) known->second = passes(problem_.filters[count.filter], witness.trick);
  f_.add({-guard, known->second});
  f_.add({-guard, seat_in(count.winners, witness.trick.wins)});
  for (int number = 0; number < problem_.tricks; ++number)
    f_.add(
        {-guard, -witness.at[number],
         has(count.among, number) ? seat_in(count.leaders, play_.tricks[number].leads) : kFalse});
}

// The count after so many tricks is the number of these that are true.
Lits Learner::counted(const Count& count, int tricks) {
  Lits lits;
  switch (count.kind) {
    case Count::kCaptured:
      for (int card : each(count.cards)) {
        const Lit in_time = tricks == problem_.tricks ? kTrue : play_.gone[tricks][card];
        lits.push_back(f_.both(play_.captured(lowest(count.winners), card), in_time));
      }
      return lits;
    case Count::kTricks:
      for (int number : each(count.among & below(tricks))) {
        const OneTrick& trick = play_.tricks[number];
        const auto [known, fresh] = passes_.try_emplace({count.filter, number}, kTrue);
        if (fresh && count.filter >= 0) {
          const Filter& filter = problem_.filters[count.filter];
          Lits waiting;
          for (int card : each(filter.until & problem_.deck))
            waiting.push_back(-play_.gone[number][card]);
          known->second = f_.both(passes(filter, trick),
                                  filter.until == kAllCards ? kTrue : f_.any_of(waiting));
        }
        lits.push_back(f_.all_of(std::array{known->second, seat_in(count.winners, trick.wins),
                                            seat_in(count.leaders, trick.leads)}));
      }
      return lits;
  }
  unknown_kind();
}

const Number& Learner::number(const Count& count, int tricks) {
  const auto [known, fresh] = numbers_.try_emplace({count, tricks});
  if (!fresh) return known->second;
  if (count.kind == Count::kCaptured && tricks == problem_.tricks) {
    Number& total = known->second;
    for (int seat = 0; seat < problem_.seats; ++seat) {
      Count dealt = count;
      dealt.cards &= problem_.held[seat];
      // With a signal, a count by the hands after it would hang on every card that is passed.
      total = f_.plus(total, question_.steps.empty()
                                 ? captures(lowest(count.winners), count.cards, seat)
                                 : f_.count(counted(dealt, tricks)));
    }
    return total;
  }
  if (count.kind == Count::kCaptured) return known->second = f_.count(counted(count, tricks));
  if (!tricks) return known->second;
  Count last = count;
  last.among &= 1u << (tricks - 1);
  return known->second = f_.plus(number(count, tricks - 1), f_.any_of(counted(last, tricks)));
}

Lit Learner::seat_in(Seats seats, const BySeat<Lit>& lits) {
  if (seats == below(problem_.seats)) return kTrue;
  Lits chosen;
  for (int seat : each(seats)) chosen.push_back(lits[seat]);
  return f_.any_of(chosen);
}

// All of the filter but `until`.
Lit Learner::passes(const Filter& filter, const OneTrick& trick) {
  const int seats = problem_.seats;
  const auto plays_from = [&](int seat, Cards cards) {
    Lits lits;
    for (int suit = 0; suit < kSuits; ++suit)
      if (!(problem_.deck & suit_cards(suit) & ~cards)) {
        lits.push_back(trick.plays_suit[seat][suit]);
        cards &= ~suit_cards(suit);
      }
    for (const Lit lit : among(trick.plays[seat], cards)) lits.push_back(lit);
    return f_.any_of(lits);
  };
  Lits tests;
  // Some seat, for which `role` is true, plays one of the cards.
  const auto played_by = [&](Cards cards, auto role) {
    if (cards == kAllCards) return;
    Lits lits;
    for (int seat = 0; seat < seats; ++seat)
      lits.push_back(f_.both(role(seat), plays_from(seat, cards)));
    tests.push_back(f_.any_of(lits));
  };
  played_by(filter.winning, [&](int seat) { return trick.wins[seat]; });
  played_by(filter.beaten, [&](int seat) { return -trick.wins[seat]; });
  played_by(filter.led, [&](int seat) { return trick.leads[seat]; });
  played_by(filter.closing, [&](int seat) { return trick.leads[(seat + 1) % seats]; });
  for (const Lit lit : among(trick.falls, ~filter.only)) tests.push_back(-lit);
  for (Cards cards : filter.contains) tests.push_back(f_.any_of(among(trick.falls, cards)));
  Number first;
  for (bool later = false; Cards side : filter.level) {
    Number cards;
    for (int seat = 0; seat < seats; ++seat) cards = f_.plus(cards, plays_from(seat, side));
    if (!std::exchange(later, true)) first = cards;
    for (int k = 1; k <= seats && cards.above != first.above; ++k) {
      tests.push_back(f_.either(first.at_least(k), -cards.at_least(k)));
      tests.push_back(f_.either(-first.at_least(k), cards.at_least(k)));
    }
  }
  if (filter.adds_ranks()) tests.push_back(sum_fits(filter, trick));
  return f_.all_of(tests);
}

// The sum grows seat by seat, in unary, so that it is bounded before all cards are known.
Lit Learner::sum_fits(const Filter& filter, const OneTrick& trick) {
  Number sum;
  for (int seat = 0; seat < problem_.seats; ++seat) {
    Number rank;
    for (int least = 1; least <= 9; ++least) {
      Cards cards = 0;
      for (int higher = least; higher <= 9; ++higher) cards |= rank_cards(higher);
      rank.above.push_back(least == 1 ? kTrue : f_.any_of(among(trick.plays[seat], cards)));
    }
    sum = seat ? f_.plus(sum, rank) : rank;
  }
  return f_.both(sum.at_least(filter.least_sum), -sum.at_least(filter.most_sum + 1));
}

void Learner::write(Win& win) const {
  play_.write(win);
  const auto holds = [&](Lit lit) { return f_.holds(lit); };
  win.option = problem_.options[std::ranges::find_if(chosen_, holds) - chosen_.begin()].number;
  win.owners.clear();
  for (const BySeat<Lit>& owns : owners_)
    win.owners.push_back(static_cast<int>(std::ranges::find_if(owns, holds) - owns.begin()));
}

}  // namespace crew
