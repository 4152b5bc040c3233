#include "playouts/sight.hpp"

namespace crew {
namespace {

constexpr int kSteps = 16;
// By a chance in steps, that of missing with each of so many cards.
constexpr auto kMissing = [] {
  std::array<std::array<float, 10>, kSteps + 1> table{};
  for (int step = 0; step <= kSteps; ++step)
    for (int cards = 0; cards < 10; ++cards)
      table[step][cards] = cards ? table[step][cards - 1] * (kSteps - step) / kSteps : 1;
  return table;
}();

Case of(Urge urge) { return {urge - kMustNot, 5}; }
Case thirds(float chance) { return {(chance > 0.1f) + (chance > 0.5f) + (chance > 0.9f), 4}; }

class Sight {
 public:
  Sight(const Attempt& attempt, int seat) : a_(attempt), me_(seat), aim_(attempt.aims.of[seat]) {
    const Cards unplayed = a_.unplayed();
    const int seats = a_.seats(), commander = a_.goals->problem.leader;
    mine_ = a_.hand(me_);
    out_ = unplayed & ~mine_;
    unseen_ = unplayed;
    for (int s = 0; s < seats; ++s) {
      // The commander plays for JARVIS.
      const bool open = s == me_ || (me_ == a_.dummy && s == commander);
      sure_[s] = open ? a_.hand(s) : a_.sure[s] & unplayed;
      unseen_ &= ~sure_[s];
      const Cards must = a_.aims.of[s].must;
      for (int card : each(must)) owner_[card] = static_cast<std::uint8_t>(s);
      owned_ |= must;
    }
    for (int card : each(unplayed & a_.goals->late))
      if (a_.goals->before[card] & unplayed) waiting_ |= bit(card);
    waiting_ |= a_.aims.kept & unplayed;
    for (int step = 1; step < seats - a_.turn; ++step) later_ |= 1u << (me_ + step) % seats;
    guess_hands();
  }

  void see_table(Cues& cues) const;
  void see_card(int card, Cues& cues) const;
  void see_trick(int card, Cues& cues) const;

 private:
  // Each unseen card is taken to lie with a seat by that seat's room for it, apart from the others.
  void guess_hands() {
    BySeat<int> room{};
    for (int s = 0; s < a_.seats(); ++s) {
      room[s] = size(a_.hands.held[s] & a_.unplayed()) - size(sure_[s]);
      maybe_[s] = room[s] ? a_.maybe[s] & unseen_ : 0;
    }
    for (int suit = 0; suit < kSuits; ++suit) {
      int total = 0;
      for (int s = 0; s < a_.seats(); ++s) total += maybe_[s] & suit_cards(suit) ? room[s] : 0;
      const float step = total ? static_cast<float>(kSteps) / total : 0;
      for (int s = 0; s < a_.seats(); ++s)
        steps_[s][suit] = std::min(kSteps, static_cast<int>(room[s] * step + 0.5f));
    }
    if (a_.dummy >= 0) maybe_[a_.dummy] = 0;  // it cannot play those yet
  }

  // The chance that the seat has none of these cards of the suit.
  float lacks(int seat, int suit, Cards cards = kAllCards) const {
    cards &= suit_cards(suit);
    return sure_[seat] & cards ? 0 : kMissing[steps_[seat][suit]][size(maybe_[seat] & cards)];
  }
  float can_beat(int seat, int suit, int best) const {
    const Cards higher = ~below(best + 1);
    const float trumps = suit == kRocket ? 0 : 1 - lacks(seat, kRocket, higher);
    return 1 - lacks(seat, suit, higher) + lacks(seat, suit) * trumps;
  }
  float can_duck(int seat, int suit, int best) const {
    return 1 - lacks(seat, suit, below(best)) + lacks(seat, suit);
  }
  // Mine, its owner's, another's, or unseen.
  Case holder_of(int card) const {
    return {has(mine_, card)                 ? 0
            : has(sure_[owner_[card]], card) ? 1
            : has(unseen_, card)             ? 3
                                             : 2,
            4};
  }
  // The seat is mine, that of the best card, still to play, or beaten.
  Case place_of(int seat, int winner) const {
    return {seat == me_ ? 0 : seat == winner ? 1 : has(later_, seat) ? 2 : 3, 4};
  }
  Cards ready(int seat) const { return a_.aims.of[seat].must & a_.unplayed() & ~waiting_; }
  bool can_cash(int seat) const;

  const Attempt& a_;
  const int me_;
  const Aim& aim_;
  Cards mine_, out_, unseen_, owned_ = 0, waiting_ = 0;
  Seats later_ = 0;  // who plays after me in this trick
  BySeat<Cards> sure_{}, maybe_{};
  BySeat<std::array<int, kSuits>> steps_;
  std::array<std::uint8_t, kCards> owner_;  // of the cards that are `owned_`
};

// Whether the seat is known to hold the best card in the suit of a task that is ready.
bool Sight::can_cash(int seat) const {
  for (int card : each(ready(seat)))
    if (has(sure_[seat], highest(a_.unplayed() & suit_cards(suit_of(card))))) return true;
  return false;
}

void Sight::see_table(Cues& cues) const {
  const Cards unplayed = a_.unplayed();
  const int left = a_.goals->problem.tricks - a_.position.trick;
  cues.add(up_to(2, a_.seats() - 3) * up_to(4, size(later_)));
  cues.add(up_to(7, left <= 4 ? left - 1 : left / 2 + 2));
  cues.add(of(aim_.urge()));
  cues.add(up_to(3, aim_.tricks_short));
  cues.add(up_to(3, aim_.tricks_room));
  cues.add(up_to(3, size(aim_.must & unplayed)));
  cues.add(up_to(5, size(owned_ & unplayed & ~aim_.must)));
  cues.add(up_to(2, size(mine_ & kRockets)));
  cues.add(up_to(2, size(mine_ & owned_ & ~aim_.must)));
  cues.flags(aim_.keen_later, aim_.shy_later, aim_.special_trick, aim_.wanted, aim_.shunned,
             aim_.barred & ~owned_, aim_.win_with & mine_, aim_.not_win_with & mine_,
             aim_.no_lead & mine_, ready(me_), can_cash(me_), waiting_ & mine_, a_.dummy >= 0,
             a_.showable(me_));
  if (!a_.turn) return;
  const Aim& winner = a_.aims.of[a_.winner];
  cues.add(of(winner.urge()));
  cues.add(up_to(2, size(ready(a_.winner))));
  cues.add(up_to(2, size(a_.table & owned_)));
  cues.flags(can_cash(a_.winner), winner.keen_later, winner.shy_later, winner.special_trick,
             has(owned_, a_.best), a_.table & aim_.wanted, a_.table & aim_.shunned,
             a_.table & winner.wanted, a_.table & winner.shunned, a_.table & winner.barred,
             a_.table & aim_.barred, has(winner.win_with, a_.best),
             has(winner.not_win_with, a_.best));
}

// The card in its suit, whatever lies on the table.
void Sight::see_card(int card, Cues& cues) const {
  const int suit = suit_of(card);
  const Cards cards = suit_cards(suit), higher = cards & ~below(card + 1),
              lower = cards & below(card);
  cues.add({suit == kRocket ? 8 + rank_of(card) : rank_of(card) - 1, 13});
  cues.add(up_to(5, size(out_ & higher)));
  cues.add(up_to(5, size(out_ & lower)));
  cues.add(up_to(3, size(mine_ & higher)) * up_to(3, size(mine_ & lower)));
  cues.add(up_to(7, size(out_ & cards)));
  // How good my best card of the suit would then be, and my worst.
  const Cards rest = mine_ & cards & ~bit(card);
  cues.add(up_to(4, rest ? size(out_ & cards & ~below(highest(rest))) : 4));
  cues.add(up_to(3, rest ? size(out_ & cards & below(lowest(rest))) : 3));
  cues.flags(has(aim_.must, card), has(owned_ & ~aim_.must, card), has(waiting_, card),
             has(a_.goals->early, card), has(aim_.wanted, card), has(aim_.shunned, card),
             has(aim_.barred & ~owned_, card), has(aim_.win_with, card),
             has(aim_.not_win_with, card), has(a_.shown, card), aim_.wanted & out_ & cards,
             aim_.shunned & out_ & cards, aim_.barred & ~owned_ & out_ & cards,
             aim_.win_with & rest, aim_.not_win_with & rest, aim_.no_lead & rest);

  const Cards tasks = owned_ & a_.unplayed() & cards & ~bit(card);
  cues.for_each(tasks, 64, [&](int task) {
    const bool alone = has(a_.shown, task) && a_.marks[task] == kOnly;
    return is(owner_[task] == me_) * holder_of(task) * is(has(waiting_, task)) * is(task < card) *
           is(alone || (has(mine_, task) && single(rest)));
  });
  cues.for_each(tasks & ~aim_.must, 32, [&](int task) {
    const int owner = owner_[task];
    return thirds(can_beat(owner, suit, std::max(card, task - 1))) * is(has(mine_, task)) *
           is(lacks(owner, suit) > 0.7f) * is(has(later_, owner));
  });
  cues.for_each(tasks, 16, [&](int task) {
    const Cards over = cards & ~below(task + 1);
    return is(owner_[task] == me_) * up_to(3, size(out_ & over)) * is(rest & over);
  });
  cues.for_each(a_.shown & out_ & cards, 64, [&](int shown) {
    int seat = 0;
    while (seat + 1 < a_.seats() && !has(sure_[seat], shown)) ++seat;
    const Cards must = a_.aims.of[seat].must;
    const int whose = !has(owned_, shown)     ? 0
                      : has(must, shown)      ? 1
                      : has(aim_.must, shown) ? 2
                                              : 3;
    return Case{a_.marks[shown], 4} * is(shown > card) * Case{whose, 4} * is(must & tasks);
  });
  Cards others_want = 0, others_shun = 0, others_win_with = 0;
  for (int seat = 0; seat < a_.seats(); ++seat) {
    if (seat == me_) continue;
    const Aim& aim = a_.aims.of[seat];
    others_want |= aim.wanted;
    others_shun |= aim.shunned | (aim.barred & ~owned_);
    others_win_with |= aim.win_with | aim.not_win_with;
  }
  cues.flags(has(others_want, card), has(others_shun, card), others_want & out_ & cards,
             others_shun & out_ & cards, others_win_with & out_ & higher,
             others_win_with & out_ & lower);
}

// What would become of the trick.
void Sight::see_trick(int card, Cues& cues) const {
  const bool leads = a_.takes_lead(card);
  const int suit = a_.turn ? a_.suit : suit_of(card);
  const int best = leads ? card : a_.best, winner = leads ? me_ : a_.winner;
  const Cards cards = a_.table | bit(card), open = owned_ & a_.unplayed() & ~cards;
  const Aim& aim = a_.aims.of[winner];
  BySeat<float> beats{};
  float holds = 1, rescue = 0;
  for (int seat : each(later_)) {
    holds *= can_duck(seat, suit, best);
    beats[seat] = can_beat(seat, suit, best);
    if (!(cards & a_.aims.of[seat].barred)) rescue = std::max(rescue, beats[seat]);
  }
  const bool spoilt = cards & aim.barred || aim.urge() == kMustNot || has(aim.not_win_with, best);
  cues.add(is(leads) * likely(holds));
  cues.for_each(spoilt, 6, [&](int) { return likely(rescue); });
  cues.for_each(has(owned_, card), 48, [&](int) {
    const int owner = owner_[card];
    return place_of(owner, winner) * likely(owner == winner ? holds : beats[owner]) *
           is(has(waiting_, card));
  });
  cues.for_each(a_.table & owned_, 24, [&](int task) {
    const int owner = owner_[task];
    return place_of(owner, winner) * likely(owner == winner ? holds : beats[owner]);
  });
  bool too_soon = false;
  for (int late : each(cards & a_.goals->late))
    too_soon |= bool(a_.goals->before[late] & a_.unplayed() & ~cards);
  cues.flags(too_soon, has(aim.wanted, card), has(aim.shunned, card), has(aim.barred, card),
             has(aim.win_with, best), !a_.turn && has(aim_.no_lead, card),
             aim.special_trick && !(cards & ~aim.wanted & ~aim.win_with),
             open & aim.must & suit_cards(suit) & out_ & below(best));
  cues.for_each(later_, 64, [&](int seat) {
    const Cards own = a_.aims.of[seat].must & open;
    return thirds(beats[seat]) * is(own & suit_cards(suit)) * is(own & ~waiting_) *
           is(can_cash(seat)) * is(can_duck(seat, suit, best) < 0.5f);
  });
  cues.for_each(later_, 32, [&](int seat) {
    const Cards tasks = sure_[seat] & open & ~waiting_;
    return thirds(lacks(seat, suit)) * is(tasks & aim.must) *
           is(tasks & ~aim.must & suit_cards(suit)) * is(sure_[seat] & waiting_ & suit_cards(suit));
  });
  Seats moved = 0;  // by more than tasks
  for (int seat : each(later_)) {
    const Aim& other = a_.aims.of[seat];
    moved |= Seats{other.up || other.down ||
                   cards & (other.wanted | other.shunned | (other.barred & ~owned_))}
             << seat;
  }
  cues.for_each(moved, 80, [&](int seat) {
    const Aim& other = a_.aims.of[seat];
    const float chance = other.urge() < 0 ? can_duck(seat, suit, best) : beats[seat];
    return of(other.urge()) * thirds(chance) * is(cards & other.wanted) *
           is(cards & (other.shunned | other.barred));
  });
}

}  // namespace

void see_cards(const Attempt& attempt, Position& scratch, Choice& choice) {
  const Cards legal = attempt.legal();
  const bool last = attempt.turn + 1 == attempt.seats();
  const Sight sight(attempt, attempt.seat());
  choice.restart(!attempt.turn                      ? Choice::kLead
                 : legal & suit_cards(attempt.suit) ? Choice::kFollow
                                                    : Choice::kDiscard);
  sight.see_table(choice.shared);
  for (int card : each(legal)) {
    Cues& cues = choice.offer(card);
    sight.see_card(card, cues);
    sight.see_trick(card, cues);
    if (!last) continue;
    const Outcome outcome = attempt.close(card, scratch);
    const int gain = outcome == Outcome::kOpen && attempt.goals->counting()
                         ? attempt.aims.missing - Aims(*attempt.goals, scratch).missing
                         : 0;
    cues.flags(outcome == Outcome::kLost, outcome == Outcome::kWon, gain > 0, gain < 0);
  }
}

void see_shows(const Attempt& attempt, int seat, Choice& choice) {
  const Sight sight(attempt, seat);
  choice.restart(Choice::kShow);
  sight.see_table(choice.shared);
  choice.shared.add(up_to(4, attempt.position.trick));
  choice.shared.add(up_to(4, (seat + attempt.seats() - attempt.position.leader) % attempt.seats()));
  choice.shared.flags(attempt.talk.marked, attempt.talk.once, attempt.talk.tokens == 1);
  choice.offer(Choice::kNothing).flags(true);
  for (int card : each(attempt.showable(seat))) {
    Cues& cues = choice.offer(card);
    cues.flags(false);
    cues.add({attempt.mark(seat, card), 4});
    sight.see_card(card, cues);
  }
}

}  // namespace crew
