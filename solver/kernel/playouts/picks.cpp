#include "playouts/picks.hpp"

namespace crew {
namespace {

Cards ranks(int least, int most) {
  Cards cards = 0;
  for (int rank = least; rank <= most; ++rank) cards |= rank_cards(rank);
  return cards & ~kRockets;
}

// The suits that have any of the cards.
Cards suits_of(Cards cards) {
  Cards suits = 0;
  for (int suit = 0; suit < kSuits; ++suit)
    if (cards & suit_cards(suit)) suits |= suit_cards(suit);
  return suits;
}

}  // namespace

Picks::Picks(const Goals& goals, std::span<const Shares> shares)
    : goals_(goals), shares_(shares), aims_(goals.problem.duties.size()) {
  Position start = opening(goals);
  start.passed.resize(goals.problem.filters.size());
  for (std::size_t duty = 0; duty < aims_.size(); ++duty) {
    const Goal& ways = goals.problem.duties[duty];
    for (const Way& way : ways) {
      Aims aims;
      const bool firm = std::ranges::count(ways, way.seat, &Way::seat) == 1;
      for (const Objective& objective : way.objectives) aims.add(goals, start, objective, firm);
      aims_[duty][way.seat] |= aims.of[way.seat];
    }
  }
}

void Picks::make(std::vector<Seats>& owners, int seat, int duty) {
  if (duty != Choice::kNothing) return void(owners[duty] = 1u << seat);
  for (Seats& seats : owners)
    if (!single(seats)) seats &= ~(1u << seat);
}

bool Picks::possible(const std::vector<Seats>& owners, int seat, int duty) {
  for (std::size_t option = 0; option < shares_.size(); ++option) {
    make(trial_ = owners, seat, duty);
    for (std::size_t each = 0; each < owners.size(); ++each)
      trial_[each] &= goals_.problem.options[option].owners[each];
    if (shares_[option].narrow(trial_)) return true;
  }
  return false;
}

void Picks::see(const std::vector<Seats>& owners, int seat, Cards hand, Choice& choice) {
  const Problem& problem = goals_.problem;
  Aim own;
  Cards others = 0, open = 0;
  int left = 0, taken = 0;
  for (std::size_t duty = 0; duty < owners.size(); ++duty) {
    if (!single(owners[duty])) {
      ++left, open |= aims_[duty][seat].must;
    } else if (has(owners[duty], seat)) {
      ++taken, own |= aims_[duty][seat];
    } else {
      others |= aims_[duty][lowest(owners[duty])].must;
    }
  }
  choice.restart(Choice::kTake);
  Cues& cues = choice.shared;
  cues.add(up_to(2, problem.seats - 3) *
           up_to(4, (seat + problem.seats - problem.leader) % problem.seats));
  cues.add(up_to(7, left - 1));
  cues.add(up_to(2, taken));
  cues.add(up_to(4, size(hand & kRockets)));
  cues.add(up_to(5, size(hand & ranks(8, 9))));
  cues.add(up_to(6, size(hand & ranks(1, 3))));
  cues.add(up_to(4, size(suits_of(hand & ~kRockets)) / 9));
  cues.add({own.urge() - kMustNot, 5});
  cues.flags(own.keen_later, own.shy_later, own.special_trick, own.must, own.barred, own.wanted);

  // Under one option, duties that the same seats may take stand or fall together.
  Seats known = 0;
  bool allowed = false;
  for (int duty = 0; duty < std::ssize(owners); ++duty) {
    if (single(owners[duty]) || !has(owners[duty], seat)) continue;
    if (owners[duty] != known || shares_.size() > 1) allowed = possible(owners, seat, duty);
    known = owners[duty];
    if (!allowed) continue;
    Cues& each = choice.offer(duty);
    each.flags(false);
    see_duty(aims_[duty][seat], hand, own, others, open, each);
  }
  if (!choice.alternatives.empty() && possible(owners, seat, Choice::kNothing))
    choice.offer(Choice::kNothing).flags(true);
}

void Picks::see_duty(const Aim& aim, Cards hand, const Aim& own, Cards others, Cards open,
                     Cues& cues) const {
  const auto in_suit = [&](int card, Cards cards) { return cards & suit_cards(suit_of(card)); };
  // The cards of the suit that beat my best.
  const auto over = [&](int card) {
    const Cards mine = in_suit(card, hand);
    return mine ? size(in_suit(card, ~below(highest(mine) + 1))) : 9;
  };
  const auto held = [&](int card) { return is(has(hand, card)); };
  const Cards must = size(aim.must) <= 4 ? aim.must : 0;
  cues.add(up_to(5, size(aim.must)));
  cues.for_each(must, 26, [&](int card) {
    return held(card) * Case{rank_of(card) - 1 + 9 * has(kRockets, card), 13};
  });
  cues.for_each(must, 48, [&](int card) {
    return held(card) * up_to(5, over(card)) *
           up_to(3, size(in_suit(card, hand & ~below(card + 1))));
  });
  cues.for_each(must, 72, [&](int card) {
    return held(card) * up_to(5, size(in_suit(card, hand))) * up_to(5, over(card));
  });
  cues.for_each(must, 18, [&](int card) {
    return held(card) * up_to(8, size(in_suit(card, ~hand & ~below(card + 1))));
  });
  cues.for_each(must, 54, [&](int card) {
    return held(card) * up_to(2, size(in_suit(card, own.must))) *
           up_to(2, size(in_suit(card, others))) * up_to(2, size(in_suit(card, open)) - 1);
  });
  cues.for_each(must, 32, [&](int card) {
    const Cards tied = goals_.before[card] | goals_.after[card];
    return held(card) * up_to(3, size(goals_.before[card])) * is(goals_.after[card]) *
           is(tied & own.must);
  });
  for (Cards set : {aim.wanted, aim.barred | aim.shunned, aim.win_with, aim.no_lead}) {
    const Case breadth = up_to(3, size(set) / 4);
    const Cards mine = hand & suits_of(set);
    cues.for_each(set != 0, 20, [&](int) { return breadth * up_to(4, size(hand & set)); });
    cues.for_each(set != 0, 16, [&](int) { return breadth * up_to(3, size(mine & ranks(7, 9))); });
    cues.for_each(set != 0, 16, [&](int) { return breadth * up_to(3, size(mine & ranks(1, 3))); });
    cues.flags(set & kRockets, set & ranks(8, 9), set & ranks(1, 2), set & hand & kRockets);
  }
  cues.add({aim.urge() - kMustNot, 5});
  cues.add(up_to(6, aim.tricks_short));
  cues.add(up_to(5, aim.tricks_room));
  cues.flags(aim.keen_later, aim.shy_later, aim.special_trick, aim.must & others,
             (aim.must | aim.wanted) & own.barred, aim.barred & (own.must | own.wanted),
             aim.wanted & (own.must | own.wanted), aim.barred & others);
}

}  // namespace crew
