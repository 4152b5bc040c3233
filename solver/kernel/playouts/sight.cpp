#include "playouts/sight.hpp"

#include "playouts/guess.hpp"

namespace crew {
namespace {

Case of(Urge urge) { return {urge - kMustNot, 5}; }
Case thirds(float chance) { return {(chance > 0.1f) + (chance > 0.5f) + (chance > 0.9f), 4}; }
// Never, always, and four steps between.
Case likely(float chance) {
  return {
      (chance > 0.001f) + (chance > 0.3f) + (chance > 0.6f) + (chance > 0.85f) + (chance > 0.999f),
      6};
}

// The trick once a card is added.
struct Prospect {
  int card, suit, best, winner;
  Cards cards;
  float holds = 1, unbeaten = 1;  // that all who are still to play can stay under it, and must
  BySeat<float> beats{};

  float won_by(int seat) const { return seat == winner ? holds : beats[seat]; }
};

class Sight {
 public:
  Sight(const Attempt& attempt, int seat)
      : a_(attempt), aims_(a_.aims()), me_(seat), aim_(aims_.of[seat]), guess_(attempt, seat) {
    const Cards unplayed = a_.unplayed();
    mine_ = a_.hand(me_);
    out_ = unplayed & ~mine_;
    for (int s = 0; s < a_.seats(); ++s) {
      const Aim& aim = aims_.of[s];
      for (int card : each(aim.must)) owner_[card] = static_cast<std::uint8_t>(s);
      owned_ |= aim.must;
      if (s != me_) others_ |= aim;
    }
    for (int card : each(unplayed & a_.goals->late))
      if (a_.goals->before[card] & unplayed) waiting_ |= bit(card);
    waiting_ |= aims_.kept & unplayed;
    for (int step = 1; step < a_.seats() - a_.turn; ++step) later_ |= 1u << after(step);
    for (int s = 0; s < a_.seats(); ++s) cashing_ |= Seats{can_cash(s)} << s;
  }

  void see_table(Cues& cues) const;
  void see_card(int card, Cues& cues) const;
  void see_trick(int card, Cues& cues) const;
  void see_pass(int card, Cues& cues) const;

 private:
  int after(int steps) const { return (me_ + steps + a_.seats()) % a_.seats(); }
  // Mine, its owner's, another's, or unseen.
  Case holder_of(int card) const {
    return {has(mine_, card)                       ? 0
            : has(guess_.sure[owner_[card]], card) ? 1
            : has(guess_.unseen, card)             ? 3
                                                   : 2,
            4};
  }
  // The seat is mine, that of the best card, still to play, or beaten.
  Case place_of(int seat, int winner) const {
    return {seat == me_ ? 0 : seat == winner ? 1 : has(later_, seat) ? 2 : 3, 4};
  }
  Cards ready(int seat) const { return aims_.of[seat].must & a_.unplayed() & ~waiting_; }
  bool can_cash(int seat) const;
  void see_hand(Cues& cues) const;
  void see_tasks(int card, Cues& cues) const;
  void see_keys(int card, Cues& cues) const;
  void see_later(const Prospect& trick, Cues& cues) const;
  void see_gains(const Prospect& trick, Cues& cues) const;
  int fit(const Filter& filter, int seat, const Prospect& trick) const;

  const Attempt& a_;
  const Aims& aims_;
  const int me_;
  const Aim& aim_;
  const Guess guess_;
  Aim others_;
  Cards mine_, out_, owned_ = 0, waiting_ = 0;
  Seats later_ = 0;  // who plays after me in this trick
  Seats cashing_ = 0;
  std::array<std::uint8_t, kCards> owner_;  // of the cards that are `owned_`
};

// Whether the seat is known to hold the best card in the suit of a task that is ready.
bool Sight::can_cash(int seat) const {
  for (int card : each(ready(seat)))
    if (has(guess_.sure[seat], highest(a_.unplayed() & suit_cards(suit_of(card))))) return true;
  return false;
}

void Sight::see_hand(Cues& cues) const {
  int tops = 0, strong = 0, exits = 0, voids = 0;
  for (int card : each(mine_)) {
    const Cards rivals = out_ & suit_cards(suit_of(card));
    const int under = size(rivals & below(card)), over = size(rivals) - under;
    tops += !over, strong += has(kRockets, card) || 3 * over <= under;
    exits += !has(kRockets, card) && over && 3 * under <= over;
  }
  for (int suit = 0; suit < kRocket; ++suit)
    voids += !(mine_ & suit_cards(suit)) && out_ & suit_cards(suit);
  cues.add("tops", up_to(4, tops));
  cues.add("exits", up_to(4, exits));
  cues.add("voids", up_to(3, voids));
  cues.add("short-strong", up_to(4, aim_.tricks_short) * up_to(5, strong));
  cues.add("room-strong", up_to(4, aim_.tricks_room) * up_to(5, strong));
  cues.add("rockets", up_to(3, size(mine_ & kRockets)));
  cues.add("holds-theirs", up_to(2, size(mine_ & owned_ & ~aim_.must)));
}

void Sight::see_table(Cues& cues) const {
  const Cards unplayed = a_.unplayed();
  cues.add("seats", up_to(2, a_.seats() - 3) * up_to(4, size(later_)));
  cues.add("tricks-left", up_to(10, a_.goals->problem.tricks - a_.position.trick - 1));
  cues.add("urge", of(aim_.urge()));
  cues.add("tasks-mine", up_to(3, size(aim_.must & unplayed)));
  cues.add("tasks-theirs", up_to(5, size(owned_ & unplayed & ~aim_.must)));
  cues.flags("aim", aim_.keen_later, aim_.shy_later, aim_.special_trick, aim_.wanted, aim_.shunned,
             aim_.barred & ~owned_, aim_.win_with & mine_, aim_.not_win_with & mine_,
             aim_.no_lead & mine_, ready(me_), has(cashing_, me_), waiting_ & mine_, a_.dummy >= 0,
             a_.showable(me_), a_.shown);
  see_hand(cues);
  for (int step = 1; step < a_.seats(); ++step) {
    const Aim& aim = aims_.of[after(step)];
    const Case side{step == 1 ? 0 : step + 1 < a_.seats() ? 1 : 2, 3};
    cues.add("neighbour", side * of(aim.urge()) * is(ready(after(step))) *
                              is(aim.wanted || aim.special_trick) * is(aim.barred & ~owned_));
  }
  const int winner = a_.turn ? a_.winner : me_;
  for (const Need& need : aims_.needs) {
    const Case mine = is(has(need.seats, me_));
    const Case seat{single(need.seats) ? place_of(lowest(need.seats), winner).value : 4, 5};
    cues.add("need", need.form_case() * mine * need.bounds());
    cues.add("need-spare", need.group() * mine * need.wants() * up_to(4, need.spare));
    cues.add("need-seat", need.group() * need.wants() * seat * is(need.due));
    if (need.keys)
      cues.add("need-keys",
               need.form_case() * mine * need.wants() * up_to(3, size(need.keys & mine_)));
  }
  if (!a_.turn) return;
  const Aim& aim = aims_.of[winner];
  cues.add("winner-urge", of(aim.urge()));
  cues.add("winner-ready", up_to(2, size(ready(winner))));
  cues.add("tasks-on-table", up_to(2, size(a_.table & owned_)));
  cues.flags("winner", has(cashing_, winner), aim.keen_later, aim.shy_later, aim.special_trick,
             has(owned_, a_.best), a_.table & aim_.wanted, a_.table & aim_.shunned,
             a_.table & aim.wanted, a_.table & aim.shunned, a_.table & aim.barred,
             a_.table & aim_.barred, has(aim.win_with, a_.best), has(aim.not_win_with, a_.best));
}

// The card in its suit, whatever lies on the table.
void Sight::see_card(int card, Cues& cues) const {
  const int suit = suit_of(card);
  const Cards cards = suit_cards(suit), higher = cards & ~below(card + 1),
              lower = cards & below(card), out = out_ & cards, rest = mine_ & cards & ~bit(card);
  cues.add("rank", {suit == kRocket ? 8 + rank_of(card) : rank_of(card) - 1, 13});
  cues.add("out-above", up_to(5, size(out & higher)));
  cues.add("out-below", up_to(5, size(out & lower)));
  cues.add("mine-around", up_to(3, size(rest & higher)) * up_to(3, size(rest & lower)));
  cues.add("suit-out", up_to(7, size(out)) * up_to(3, size(rest)));
  // How good my best card of the suit would then be, and my worst.
  cues.add("best-left", up_to(4, rest ? size(out & ~below(highest(rest))) : 4));
  cues.add("worst-left", up_to(3, rest ? size(out & below(lowest(rest))) : 3));
  int voids = 0;
  for (int seat = 0; seat < a_.seats(); ++seat)
    voids += seat != me_ && !((guess_.sure[seat] | guess_.maybe[seat]) & cards);
  if (voids) cues.add("suit-voids", up_to(2, voids - 1) * up_to(3, size(out_ & kRockets)));
  const Cards barred = aim_.barred & ~owned_;
  cues.flags("card", has(aim_.must, card), has(owned_ & ~aim_.must, card), has(waiting_, card),
             has(a_.goals->early, card), has(aim_.wanted, card), has(aim_.shunned, card),
             has(barred, card), has(aim_.win_with, card), has(aim_.not_win_with, card),
             has(a_.shown, card), aim_.wanted & out, aim_.shunned & out, barred & out,
             aim_.win_with & rest, aim_.not_win_with & rest, aim_.no_lead & rest);
  const Cards shunned = others_.shunned | (others_.barred & ~owned_);
  const Cards winners = (others_.win_with | others_.not_win_with) & out;
  cues.flags("card-theirs", has(others_.wanted, card), has(shunned, card), others_.wanted & out,
             shunned & out, winners & higher, winners & lower);
  see_tasks(card, cues);
  see_keys(card, cues);
}

// The other cards of its suit that are tasks, or were shown.
void Sight::see_tasks(int card, Cues& cues) const {
  const int suit = suit_of(card);
  const Cards cards = suit_cards(suit) & ~bit(card), rest = mine_ & cards;
  const Cards tasks = owned_ & a_.unplayed() & cards;
  for (int task : each(tasks)) {
    const int owner = owner_[task];
    const bool alone = has(a_.shown, task) && a_.marks[task] == kOnly;
    const Cards over = cards & ~below(task + 1);
    cues.add("suit-task", is(owner == me_) * holder_of(task) * is(has(waiting_, task)) *
                              is(task < card) * is(alone || (has(mine_, task) && single(rest))));
    cues.add("suit-task-cover", is(owner == me_) * up_to(3, size(out_ & over)) * is(rest & over));
    if (owner == me_) continue;
    cues.add("suit-task-owner", thirds(guess_.can_beat(owner, suit, std::max(card, task - 1))) *
                                    is(has(mine_, task)) * is(guess_.lacks(owner, suit) > 0.7f) *
                                    is(has(later_, owner)));
  }
  for (int shown : each(a_.shown & out_ & cards)) {
    int seat = 0;
    while (seat + 1 < a_.seats() && !has(guess_.sure[seat], shown)) ++seat;
    const Aim& aim = aims_.of[seat];
    const Case mark = Case{a_.marks[shown], 4} * is(shown > card);
    const int whose = !has(owned_, shown)     ? 0
                      : has(aim.must, shown)  ? 1
                      : has(aim_.must, shown) ? 2
                                              : 3;
    cues.add("suit-shown", mark * Case{whose, 4} * is(aim.must & tasks));
    const int keen = (aim.wanted | aim.win_with) & cards              ? 1
                     : (aim.shunned | (aim.barred & ~owned_)) & cards ? 2
                                                                      : 0;
    cues.add("suit-shower",
             mark * up_to(2, aim.urge() + 1) * Case{keen, 3} * is(has(later_, seat)));
  }
}

// The cards of its suit on which a need turns.
void Sight::see_keys(int card, Cues& cues) const {
  const Cards cards = suit_cards(suit_of(card));
  for (const Need& need : aims_.needs) {
    if (!(need.keys & cards)) continue;
    const Case whose = need.wants() * is(has(need.seats, me_));
    if (has(need.keys, card)) cues.add("key", need.form_case() * whose * is(need.due));
    const Cards keys = need.keys & cards & a_.unplayed() & ~bit(card);
    if (!keys) continue;
    const Case holders{!(keys & out_) ? 0 : keys & mine_ ? 1 : 2, 3};
    const Case side{keys < bit(card) ? 0 : keys & below(card) ? 1 : 2, 3};
    cues.add("suit-keys", need.group() * whose * holders * side);
    const int key = highest(keys & mine_ ? keys & mine_ : keys);
    cues.add("suit-key-cover", need.group() * whose * is(has(mine_, key)) *
                                   up_to(3, size(out_ & cards & ~below(key + 1))));
  }
}

// What would become of the trick.
void Sight::see_trick(int card, Cues& cues) const {
  const bool leads = a_.takes_lead(card);
  Prospect trick{card, a_.turn ? a_.suit : suit_of(card), leads ? card : a_.best,
                 leads ? me_ : a_.winner, a_.table | bit(card)};
  const Cards cards = trick.cards, open = owned_ & a_.unplayed() & ~cards;
  const Aim& aim = aims_.of[trick.winner];
  float rescue = 0;
  for (int seat : each(later_)) {
    trick.holds *= guess_.can_duck(seat, trick.suit, trick.best);
    trick.unbeaten *= 1 - (trick.beats[seat] = guess_.can_beat(seat, trick.suit, trick.best));
    if (!(cards & aims_.of[seat].barred)) rescue = std::max(rescue, trick.beats[seat]);
  }
  cues.add("holds", is(leads) * likely(trick.holds) * thirds(trick.unbeaten));
  if (cards & aim.barred || aim.urge() == kMustNot || has(aim.not_win_with, trick.best))
    cues.add("rescue", likely(rescue));
  for (int task : each(cards & owned_)) {
    const int owner = owner_[task];
    const Case fate = place_of(owner, trick.winner) * likely(trick.won_by(owner));
    if (task == card)
      cues.add("gives-task", fate * is(has(waiting_, card)));
    else
      cues.add("table-task", fate);
  }
  bool too_soon = false;
  for (int late : each(cards & a_.goals->late))
    too_soon |= bool(a_.goals->before[late] & a_.unplayed() & ~cards);
  cues.flags("trick", too_soon, has(aim.wanted, card), has(aim.shunned, card),
             has(aim.barred, card), has(aim.win_with, trick.best),
             !a_.turn && has(aim_.no_lead, card),
             aim.special_trick && !(cards & ~aim.wanted & ~aim.win_with),
             open & aim.must & suit_cards(trick.suit) & out_ & below(trick.best));
  see_later(trick, cues);
  see_gains(trick, cues);
}

void Sight::see_later(const Prospect& trick, Cues& cues) const {
  const Cards open = owned_ & a_.unplayed() & ~trick.cards, led = suit_cards(trick.suit);
  const Cards wanted = aims_.of[trick.winner].must;
  for (int seat : each(later_)) {
    const Aim& aim = aims_.of[seat];
    const Cards own = aim.must & open, sure = guess_.sure[seat], tasks = sure & open & ~waiting_;
    const float ducks = guess_.can_duck(seat, trick.suit, trick.best);
    if (own)
      cues.add("later-tasks", thirds(trick.beats[seat]) * is(own & led) * is(own & ~waiting_) *
                                  is(has(cashing_, seat)) * is(ducks < 0.5f));
    if (sure & (open | waiting_))
      cues.add("later-holds", thirds(guess_.lacks(seat, trick.suit)) * is(tasks & wanted) *
                                  is(tasks & ~wanted & led) * is(sure & waiting_ & led));
    if (aim.up || aim.down || trick.cards & (aim.wanted | aim.shunned | (aim.barred & ~owned_)))
      cues.add("later-urge", of(aim.urge()) * thirds(aim.urge() < 0 ? ducks : trick.beats[seat]) *
                                 is(trick.cards & aim.wanted) *
                                 is(trick.cards & (aim.shunned | aim.barred)));
  }
}

// What the trick would add to each count, beside the chance that its seat wins it.
void Sight::see_gains(const Prospect& trick, Cues& cues) const {
  for (const Need& need : aims_.needs) {
    if (!need.due || (need.form == Need::kLead && (a_.turn || !has(need.seats, me_)))) continue;
    const int seat = need.form == Need::kLead ? me_
                     : single(need.seats)     ? lowest(need.seats)
                                              : trick.winner;
    // One who would rather not win it does so only if the others cannot help it.
    const float chance = need.lacking           ? trick.won_by(seat)
                         : seat == trick.winner ? trick.unbeaten
                         : has(later_, seat)    ? 1 - guess_.can_duck(seat, trick.suit, trick.best)
                                                : 0;
    const Case fate = need.wants() * place_of(seat, trick.winner) * thirds(chance);
    const int caught = size(trick.cards & need.keys);
    const Case gain = need.captures() ? need.gain(caught)
                      : need.filter   ? Case{fit(*need.filter, seat, trick), 4}
                                      : need.gain(1);
    if (gain.value) cues.add("gain", need.group() * fate * gain);
    const int coming = std::min(size(later_), size(need.keys & out_ & suit_cards(trick.suit)));
    if (need.captures() && coming) cues.add("gain-if-followed", fate * need.gain(caught + coming));
  }
}

// Whether the trick would pass the filter if `seat` won it: 0 for no, up to 3 for surely.
int Sight::fit(const Filter& f, int seat, const Prospect& trick) const {
  if (f.led != kAllCards) return has(f.led, trick.card) ? 3 : 0;
  const int coming = size(later_);
  const Cards led = suit_cards(trick.suit), out = coming ? out_ : 0;
  const auto among = [&](Cards set, Cards cards) {
    return set & cards ? 3 : set & out & led ? 2 : set & out ? 1 : 0;
  };
  int fit = 3;
  const auto limit = [&](int most) { fit = std::min(fit, most); };
  if (const Cards winners = f.winning & (led | kRockets) & ~below(trick.best + 1);
      seat == trick.winner)
    limit(has(f.winning, trick.best) ? 3 : 0);
  else if (!has(later_, seat))
    return 0;
  else if (f.winning != kAllCards)
    limit(winners & guess_.sure[seat] ? 3 : winners & guess_.maybe[seat] ? 2 : 0);
  if (f.beaten != kAllCards)
    limit(among(f.beaten, trick.cards & ~(seat == trick.winner ? bit(trick.best) : 0)));
  if (f.closing != kAllCards) limit(among(f.closing, coming ? 0 : bit(trick.card)));
  for (Cards set : f.contains) limit(among(set, trick.cards));
  if (trick.cards & ~f.only) return 0;
  if (f.only != kAllCards && coming) {
    float followed = 1;
    for (int other : each(later_)) followed *= 1 - guess_.lacks(other, trick.suit, f.only);
    limit(followed > 0.4f ? 2 : 1);
  }
  if (f.adds_ranks()) {
    int sum = 0;
    for (int card : each(trick.cards)) sum += rank_of(card);
    const auto reaches = [&](int low, int high) {
      return sum + low * coming <= f.most_sum && sum + high * coming >= f.least_sum;
    };
    limit(reaches(5, 5) ? 3 : reaches(3, 7) ? 2 : reaches(1, 9));
  }
  if (f.level.size() == 2) {
    const int gap = size(trick.cards & f.level[0]) - size(trick.cards & f.level[1]);
    const int followers = coming * (bool(f.level[0] & led) - bool(f.level[1] & led));
    limit(gap + followers == 0 ? 3 : std::abs(gap) <= coming);
  }
  return fit;
}

void Sight::see_pass(int card, Cues& cues) const {
  const Aim &aim = aims_.of[after(a_.step)], &giver = aims_.of[after(-a_.step)];
  const Cards cards = suit_cards(suit_of(card));
  cues.add("pass-to", of(aim.urge()));
  cues.flags("pass", has(aim.must, card), aim.must & cards & below(card),
             aim.must & cards & ~below(card + 1), has(aim.wanted | aim.win_with, card),
             aim.wanted & cards, has(aim.shunned | (aim.barred & ~owned_), card), aim.must,
             giver.must & cards, a_.step > 0);
}

}  // namespace

void see_cards(const Attempt& attempt, Position& scratch, Choice& choice) {
  const Cards legal = attempt.legal();
  const bool last = attempt.turn + 1 == attempt.seats();
  const Sight sight(attempt, attempt.seat());
  choice.restart(!attempt.turn                      ? Choice::kLead
                 : legal & suit_cards(attempt.suit) ? Choice::kFollow
                                                    : Choice::kDiscard,
                 attempt.seat());
  choice.tense = attempt.table & attempt.goals->needed;
  sight.see_table(choice.shared);
  for (int card : each(legal)) {
    Cues& cues = choice.offer(card);
    sight.see_card(card, cues);
    sight.see_trick(card, cues);
    if (!last) continue;
    const Outcome outcome = attempt.close(card, scratch);
    cues.flags("closing", outcome == Outcome::kLost, outcome == Outcome::kWon);
  }
}

void see_shows(const Attempt& attempt, int seat, Choice& choice) {
  const Sight sight(attempt, seat);
  const int turn = (seat + attempt.seats() - attempt.position.leader) % attempt.seats();
  choice.restart(Choice::kShow, seat);
  sight.see_table(choice.shared);
  choice.shared.add("show-trick", up_to(4, attempt.position.trick));
  choice.shared.add("show-turn", up_to(4, turn));
  choice.shared.flags("talk", attempt.talk.marked, attempt.talk.once, attempt.talk.tokens == 1);
  choice.offer(Choice::kNothing).flags("silence", true);
  for (int card : each(attempt.showable(seat))) {
    Cues& cues = choice.offer(card);
    cues.add("mark", {attempt.mark(seat, card), 4});
    sight.see_card(card, cues);
  }
}

void see_passes(const Attempt& attempt, int seat, Choice& choice) {
  const Sight sight(attempt, seat);
  choice.restart(Choice::kPass, seat);
  sight.see_table(choice.shared);
  for (int card : each(attempt.hand(seat) & ~kRockets)) {
    Cues& cues = choice.offer(card);
    sight.see_card(card, cues);
    sight.see_pass(card, cues);
  }
}

}  // namespace crew
