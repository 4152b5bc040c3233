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
      const bool firm = std::ranges::count(ways, way.seat, &Way::seat) == 1;
      for (const Objective& objective : way.objectives)
        aims_[duty][way.seat].add(goals, start, objective, firm);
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
  choice.restart(Choice::kTake, seat);
  Cues& cues = choice.shared;
  Aim own;
  Cards others = 0, open = 0;
  int left = 0, taken = 0;
  for (std::size_t duty = 0; duty < owners.size(); ++duty) {
    const int owner = single(owners[duty]) ? lowest(owners[duty]) : seat;
    const Aims& aims = aims_[duty][owner];
    if (!single(owners[duty])) {
      ++left, open |= aims.of[seat].must;
      if (const Need* need = aims.needs.begin(); need != aims.needs.end())
        cues.add("pick-open", need->group() * need->wants());
    } else if (owner == seat) {
      ++taken, own |= aims.of[seat];
    } else {
      others |= aims.of[owner].must;
    }
  }
  cues.add("pick-seat", up_to(2, problem.seats - 3) *
                            up_to(4, (seat + problem.seats - problem.leader) % problem.seats));
  cues.add("duties-left", up_to(7, left - 1));
  cues.add("duties-taken", up_to(2, taken));
  cues.add("pick-rockets", up_to(4, size(hand & kRockets)));
  cues.add("pick-highs", up_to(5, size(hand & ranks(8, 9))));
  cues.add("pick-lows", up_to(6, size(hand & ranks(1, 3))));
  cues.add("pick-suits", up_to(4, size(suits_of(hand & ~kRockets)) / 9));
  cues.add("pick-urge", {own.urge() - kMustNot, 5});
  cues.flags("pick-aim", own.keen_later, own.shy_later, own.special_trick, own.must, own.barred,
             own.wanted);

  // Under one option, duties that the same seats may take stand or fall together.
  Seats known = 0;
  bool allowed = false;
  for (int duty = 0; duty < std::ssize(owners); ++duty) {
    if (single(owners[duty]) || !has(owners[duty], seat)) continue;
    if (owners[duty] != known || shares_.size() > 1) allowed = possible(owners, seat, duty);
    known = owners[duty];
    if (!allowed) continue;
    const Aim& aim = aims_[duty][seat].of[seat];
    Cues& each = choice.offer(duty);
    see_musts(aim.must, hand, own.must, others, open, each);
    see_needs(owners, seat, duty, hand, each);
    each.add("duty-urge", {aim.urge() - kMustNot, 5});
    each.add("duty-short", up_to(6, aim.tricks_short));
    each.add("duty-room", up_to(5, aim.tricks_room));
    each.flags("duty-aim", aim.keen_later, aim.shy_later, aim.special_trick, aim.must & others,
               (aim.must | aim.wanted) & own.barred, aim.barred & (own.must | own.wanted),
               aim.wanted & (own.must | own.wanted), aim.barred & others);
  }
  if (!choice.alternatives.empty() && possible(owners, seat, Choice::kNothing))
    choice.offer(Choice::kNothing).flags("no-duty", true);
}

void Picks::see_musts(Cards must, Cards hand, Cards own, Cards others, Cards open,
                      Cues& cues) const {
  cues.add("musts", up_to(5, size(must)));
  for (int card : each(size(must) <= 4 ? must : 0)) {
    const Cards suit = suit_cards(suit_of(card)), mine = hand & suit;
    const Cards higher = suit & ~below(card + 1), tied = goals_.before[card] | goals_.after[card];
    const Case held = is(has(hand, card));
    // The cards of the suit that beat my best.
    const Case over = up_to(5, mine ? size(suit & ~below(highest(mine) + 1)) : 9);
    cues.add("must-rank", held * Case{rank_of(card) - 1 + 9 * has(kRockets, card), 13});
    cues.add("must-over", held * over * up_to(3, size(hand & higher)));
    cues.add("must-length", held * up_to(5, size(mine)) * over);
    cues.add("must-above", held * up_to(8, size(~hand & higher)));
    cues.add("must-beside", held * up_to(2, size(suit & own)) * up_to(2, size(suit & others)) *
                                up_to(2, size(suit & open) - 1));
    cues.add("must-order",
             held * up_to(3, size(goals_.before[card])) * is(goals_.after[card]) * is(tied & own));
  }
}

void Picks::see_needs(const std::vector<Seats>& owners, int seat, int duty, Cards hand,
                      Cues& cues) const {
  for (const Need& need : aims_[duty][seat].needs) {
    if (!has(need.seats, seat)) continue;
    const Case form = need.form_case() * need.wants();
    cues.add("duty", need.form_case() * is(need.due && !need.compared) * need.bounds());
    for (std::size_t other = 0; other < owners.size(); ++other) {
      if (!single(owners[other])) continue;
      const Needs& needs = aims_[other][lowest(owners[other])].needs;
      if (const Need* first = needs.begin(); first != needs.end())
        cues.add("duty-beside", need.group() * need.wants() * first->group() * first->wants() *
                                    is(has(owners[other], seat)) * is(need.keys & first->keys));
    }
    if (single(need.keys)) continue;  // a must
    cues.add("duty-rockets", form * up_to(4, size(hand & kRockets)));
    cues.add("duty-highs", form * up_to(4, size(hand & ranks(8, 9))));
    cues.add("duty-lows", form * up_to(4, size(hand & ranks(1, 3)) - 1));
    if (!need.keys) continue;
    // If the keys are in every colour, the suits that matter are those in which I hold one.
    const Cards suits = suits_of(need.keys), own = hand & need.keys;
    const Cards mine = hand & (size(suits) < 36 ? suits : suits_of(own));
    int longest = 0;
    for (int suit = 0; suit < kSuits; ++suit)
      longest = std::max(longest, size(mine & suit_cards(suit)));
    const int middle = rank_of(nth(ranks_of(need.keys), size(ranks_of(need.keys)) / 2));
    cues.add("duty-keys", form * up_to(4, size(own)));
    cues.add("duty-key-highs", form * up_to(3, size(mine & ranks(7, 9))));
    cues.add("duty-key-lows", form * up_to(3, size(mine & ranks(1, 3))));
    cues.add("duty-key-length", form * up_to(4, longest - 1));
    cues.add("duty-key-ranks", need.wants() * Case{middle - 1, 9} * up_to(4, size(own)));
  }
}

}  // namespace crew
