#include "learner/play.hpp"

namespace crew {

Lits among(const ByCard& lits, Cards cards) {
  Lits found;
  found.reserve(size(cards & kAllCards));
  for (int card : each(cards & kAllCards))
    if (lits[card] != kFalse) found.push_back(lits[card]);
  return found;
}

Play::Play(Formula& formula, const Problem& problem, const Question& question)
    : gone(1), f_(formula), problem_(problem), question_(question) {
  for (int seat = 0; seat < problem.seats; ++seat)
    if (!problem.columns.empty() && has(problem.held[seat], problem.columns[0].top)) jarvis_ = seat;
  pass_cards();
  tricks.reserve(problem.tricks);
  while (std::ssize(tricks) < problem.tricks) add_trick();
  play_out_hands();
  for (int index = 0; int card : question.played) {
    const OneTrick& trick = tricks[index / problem.seats];
    for (int seat = 0; seat < problem.seats; ++seat)
      f_.add({-trick.leads[seat], trick.plays[(seat + index) % problem.seats][card]});
    ++index;
  }
}

void Play::pass_cards() {
  const int seats = problem_.seats;
  if (!question_.steps.empty()) steps_ = f_.choice(question_.steps.size());
  for (int seat = 0; seat < std::ssize(question_.passable); ++seat) {
    const Lits picks = f_.choice(size(question_.passable[seat]));
    for (int pick = 0; int card : each(question_.passable[seat])) passed_[card] = picks[pick++];
    for (int suit = 0; suit < kSuits; ++suit)
      gives_[seat][suit] = f_.any_of(among(passed_, question_.passable[seat] & suit_cards(suit)));
    f_.exactly_one(gives_[seat]);
  }
  for (int seat = 0; seat < seats; ++seat)
    for (int card : each(problem_.held[seat])) {
      holds_[seat][card] = -passed_[card];
      for (std::size_t way = 0; way < steps_.size(); ++way)
        holds_[(seat + seats + question_.steps[way]) % seats][card] =
            f_.both(passed_[card], steps_[way]);
    }
  for (int seat = 0; seat < seats; ++seat)
    for (int card : each(problem_.deck))
      if (holds_[seat][card] != kFalse) may_hold_[seat] |= bit(card);
}

// Of the face-up cards. It goes by the suits that are passed, so what is learnt does too.
Number Play::first_length(int seat, int suit) {
  Cards shown = problem_.held[seat] & suit_cards(suit);
  for (const Column column : problem_.columns) shown &= ~bit(column.under);
  Lits ways;
  for (std::size_t way = 0; way < steps_.size(); ++way) {
    const int giver = (seat + problem_.seats - question_.steps[way]) % problem_.seats;
    ways.push_back(f_.both(steps_[way], gives_[giver][suit]));
  }
  Number kept{Lits(size(shown), kTrue)};
  if (shown) kept.above.back() = -gives_[seat][suit];
  return f_.plus(kept, f_.any_of(ways));
}

// One card of each hand, a suit led and a winner.
OneTrick Play::new_trick() {
  OneTrick trick;
  std::ranges::copy(f_.choice(problem_.seats), trick.wins.begin());
  std::ranges::copy(f_.choice(kSuits), trick.led.begin());
  for (int card : each(problem_.deck)) trick.falls[card] = f_.fresh();
  for (int seat = 0; seat < problem_.seats; ++seat) {
    for (int card : each(may_hold_[seat]))
      trick.plays[seat][card] = f_.both(trick.falls[card], holds_[seat][card]);
    for (int suit = 0; suit < kSuits; ++suit) {
      const Lits cards = among(trick.plays[seat], may_hold_[seat] & suit_cards(suit));
      f_.at_most_one(cards);
      trick.plays_suit[seat][suit] = f_.any_of(cards);
    }
    f_.exactly_one(trick.plays_suit[seat]);
  }
  add_winner(trick);
  return trick;
}

// The winner follows or trumps, and beats every rocket and every card of its own suit.
void Play::add_winner(const OneTrick& trick) {
  for (int seat = 0; seat < problem_.seats; ++seat) {
    const Lit loses = -trick.wins[seat];
    const auto& plays_suit = trick.plays_suit[seat];
    for (int suit = 0; suit < kRocket; ++suit) {
      f_.add({loses, -trick.led[suit], plays_suit[suit], plays_suit[kRocket]});
      f_.add({loses, -plays_suit[suit], trick.led[suit]});
    }
    for (int card : each(problem_.deck)) {
      if (holds_[seat][card] == kTrue) continue;
      const int suit = suit_of(card);
      f_.add({loses, -trick.falls[card], suit == kRocket ? kFalse : -plays_suit[suit]},
             among(trick.plays[seat], may_hold_[seat] & suit_cards(suit) & ~below(card)));
    }
  }
}

void Play::add_trick() {
  const ByCard hidden = face_down();
  OneTrick& trick = tricks.emplace_back(new_trick());
  if (tricks.size() > 1)
    trick.leads = tricks.end()[-2].wins;
  else
    trick.leads[problem_.leader] = kTrue;
  for (int seat = 0; seat < problem_.seats; ++seat) {
    for (int suit = 0; suit < kSuits; ++suit) {
      f_.add({-trick.leads[seat], -trick.plays_suit[seat][suit], trick.led[suit]});
      f_.add({-trick.leads[seat], trick.plays_suit[seat][suit], -trick.led[suit]});
    }
    follow_suit(trick, seat, seat == jarvis_ ? hidden : ByCard{});
  }
  ByCard after;
  for (int card : each(problem_.deck)) {
    f_.add({-gone.back()[card], -trick.falls[card]});
    after[card] = f_.either(gone.back()[card], trick.falls[card]);
  }
  gone.push_back(after);
  count_rounds();
  // Every second trick of the middle game is enough.
  const int played = static_cast<int>(tricks.size()), to_come = problem_.tricks - played;
  if (!to_come || (played % 2 == 0 && played > 2 && to_come > 2)) add_up_suits();
}

// In the coming trick. The card that JARVIS receives lies where the one that it passed did.
ByCard Play::face_down() const {
  ByCard hidden;
  if (jarvis_ < 0) return hidden;
  Lits received;
  for (int card : each(may_hold_[jarvis_] & ~problem_.held[jarvis_]))
    received.push_back(f_.both(holds_[jarvis_][card], gone.back()[card]));
  const Lit received_gone = f_.any_of(received);
  const auto uncovered = [&](int top) {
    return f_.either(f_.both(-passed_[top], gone.back()[top]),
                     f_.both(passed_[top], received_gone));
  };
  for (const auto [top, under] : problem_.columns) hidden[under] = -uncovered(top);
  return hidden;
}

void Play::follow_suit(const OneTrick& trick, int seat, const ByCard& hidden) {
  for (int suit = 0; suit < kSuits; ++suit) {
    Lits shown;
    for (int card : each(may_hold_[seat] & suit_cards(suit))) {
      f_.add({-trick.plays[seat][card], -hidden[card]});
      shown.push_back(-f_.any_of(std::array{-holds_[seat][card], gone.back()[card], hidden[card]}));
    }
    const Lit follows = trick.plays_suit[seat][suit], has_suit = f_.any_of(shown);
    f_.add({-trick.led[suit], -has_suit, follows});

    // The counter shows that a long suit cannot be shed in time, without trying every order of its
    // cards. JARVIS's ignores those that turn up later.
    Number& left = left_[seat][suit];
    if (tricks.size() == 1) left = first_[seat][suit] = first_length(seat, suit);
    f_.add({-left.at_least(1), has_suit});
    if (seat != jarvis_) f_.add({left.at_least(1), -has_suit});
    for (int k = 1; k <= std::ssize(left.above); ++k)
      left.above[k - 1] = f_.step(left.at_least(k + 1), left.at_least(k), -follows);
    // Nor can it outlast the tricks.
    const int to_come = size(problem_.held[seat]) - static_cast<int>(tricks.size());
    f_.add({-left.at_least(to_come + 1)});
  }
}

// Implied by one card a trick, but only through a pigeonhole argument.
void Play::play_out_hands() {
  for (int seat = 0; seat < problem_.seats; ++seat) {
    Lits kept;
    const int spare = size(problem_.held[seat]) - problem_.tricks;
    for (int card : each(may_hold_[seat]))
      if (spare)
        kept.push_back(f_.both(holds_[seat][card], -gone.back()[card]));
      else
        f_.add({-holds_[seat][card], gone.back()[card]});
    f_.between(kTrue, kept, spare, spare);
  }
}

OneTrick Play::some_trick(std::span<const Lit> at) {
  OneTrick some = new_trick();
  for (int number = 0; number < problem_.tricks; ++number) {
    const auto same = [&](Lit a, Lit b) {
      f_.add({-at[number], -a, b});
      f_.add({-at[number], a, -b});
    };
    const OneTrick& real = tricks[number];
    for (int card : each(problem_.deck)) same(some.falls[card], real.falls[card]);
    for (int suit = 0; suit < kSuits; ++suit) same(some.led[suit], real.led[suit]);
    for (int seat = 0; seat < problem_.seats; ++seat) {
      same(some.wins[seat], real.wins[seat]);
      for (int suit = 0; suit < kSuits; ++suit)
        same(some.plays_suit[seat][suit], real.plays_suit[seat][suit]);
    }
  }
  return some_tricks_.emplace_back(some);
}

void Play::link_captures() {
  for (const OneTrick& trick : some_tricks_)
    for (int card : each(followed_))
      for (int seat = 0; seat < problem_.seats; ++seat) {
        f_.add({-trick.falls[card], -trick.wins[seat], captured_[card][seat]});
        f_.add({-trick.falls[card], trick.wins[seat], -captured_[card][seat]});
      }
}

Lit Play::captured(int seat, int card) {
  if (!has(followed_, card) && has(problem_.deck, card)) {
    followed_ |= bit(card);
    Lits fates{-gone.back()[card]};
    for (int taker = 0; taker < problem_.seats; ++taker) {
      const Lit takes = fates.emplace_back(captured_[card][taker] = f_.fresh());
      for (const OneTrick& trick : tricks) {
        f_.add({-trick.falls[card], -trick.wins[taker], takes});
        f_.add({-trick.falls[card], trick.wins[taker], -takes});
      }
    }
    f_.exactly_one(fates);
  }
  return captured_[card][seat];
}

// How often each suit has been led says the same for every order of the tricks, and so makes for
// lessons that hold more widely. A seat that still holds the suit has followed each time.
void Play::count_rounds() {
  for (int suit = 0; suit < kSuits; ++suit) {
    int most = 0;
    for (int seat = 0; seat < problem_.seats; ++seat)
      most = std::max<int>(most, left_[seat][suit].above.size());
    for (const Column column : problem_.columns) most += suit_of(column.under) == suit;
    Number& rounds = rounds_[suit];
    f_.add({-rounds.at_least(most), -tricks.back().led[suit]});
    rounds = f_.plus(rounds, tricks.back().led[suit], most);
    for (int seat = 0; seat < problem_.seats; ++seat) {
      const Number &left = left_[seat][suit], &first = first_[seat][suit];
      for (int length = static_cast<int>(left.above.size()), k = 1; k <= length; ++k)
        for (int led = 1; led <= length - k + 1; ++led)
          f_.add({-left.at_least(k), -rounds.at_least(led), first.at_least(k + led)});
    }
  }
}

// The rounds and the suit lengths each add up. Together these rule out most shapes that the hands
// could have by now, which would otherwise be refuted one line at a time.
void Play::add_up_suits() {
  const int played = static_cast<int>(tricks.size());
  const auto add_up = [&](const std::array<Number, kSuits>& numbers, int total) {
    Number sum;
    for (const Number& number : numbers) sum = f_.plus(sum, number, total + 1);
    f_.between(kTrue, sum, total, total);
  };
  add_up(rounds_, played);
  for (int seat = 0; seat < problem_.seats; ++seat)
    if (seat != jarvis_) add_up(left_[seat], size(problem_.held[seat]) - played);
}

// In the hand that it was dealt to.
Play::Role Play::role(int seat, int card) {
  const bool known = has(followed_, card) && passed_[card] == kFalse;
  const bool rocket = suit_of(card) == kRocket;
  const Lit wins = known ? captured_[card][seat] : f_.fresh();
  const Lit beaten = rocket ? f_.both(-wins, gone.back()[card]) : f_.fresh();
  for (const OneTrick& trick : tricks) {
    const Lit absent = -trick.plays[seat][card], won = trick.wins[seat];
    if (!known) f_.add({absent, -won, wins}), f_.add({absent, won, -wins});
    if (rocket) continue;
    f_.add({absent, trick.led[suit_of(card)], -beaten});
    f_.add({absent, -trick.led[suit_of(card)], won, beaten});
  }
  f_.add({-wins, -beaten});
  for (const Lit lit : {wins, beaten}) f_.add({-lit, gone.back()[card]});
  return {wins, beaten};
}

void Play::order_equals(std::span<const Cards> sets) {
  Cards fixed = 0;
  for (int card : question_.played) fixed |= bit(card);
  for (const auto [top, under] : problem_.columns) fixed |= bit(top) | bit(under);
  for (int seat = 0; seat < problem_.seats; ++seat)
    for (Cards rest = problem_.held[seat] & ~fixed; rest;) {
      Cards equals = rest & suit_cards(suit_of(lowest(rest)));
      for (Cards set : sets) equals &= has(set, lowest(rest)) ? set : ~set;
      rest ^= equals;
      if (!single(equals)) sort_equals(seat, equals);
    }
}

// Giving a trick's winner a higher card, or a beaten one a lower, changes no winner and no count.
// So equals can be sorted: the beaten lowest, then the discards, then the winners. Discards, and
// touching cards in one role, can also change places, so the lower falls first.
void Play::sort_equals(int seat, Cards equals) {
  int low = lowest(equals);
  Role lower = role(seat, low);
  for (int high : each(equals ^ bit(low))) {
    const Role higher = role(seat, high);
    const Lit moved = f_.either(passed_[low], passed_[high]);
    f_.add({moved, -lower.wins, higher.wins});
    f_.add({moved, -higher.beaten, lower.beaten});
    const bool touching = !(problem_.deck & below(high) & ~below(low + 1));
    const Lit apart = touching ? f_.either(f_.both(higher.wins, -lower.wins),
                                           f_.both(lower.beaten, -higher.beaten))
                               : f_.either(lower.beaten, higher.wins);
    for (int trick = 0; trick < problem_.tricks; ++trick)
      f_.add({moved, apart, -gone[trick + 1][high], gone[trick][low]});
    low = high, lower = higher;
  }
}

void Play::write(Win& win) const {
  win.step = 0;
  win.passed.clear();
  win.drawn.clear();
  win.cards.clear();
  const auto note = [&](const ByCard& lits, Cards cards, std::vector<int>& chosen) {
    for (int card : each(cards))
      if (f_.holds(lits[card])) chosen.push_back(card);
  };
  for (std::size_t way = 0; way < steps_.size(); ++way)
    if (f_.holds(steps_[way])) win.step = question_.steps[way];
  for (Cards cards : question_.passable) note(passed_, cards, win.passed);
  for (const OneTrick& trick : tricks) {
    int leader = 0;
    while (!f_.holds(trick.leads[leader])) ++leader;
    for (int turn = 0; turn < problem_.seats; ++turn)
      note(trick.plays[(leader + turn) % problem_.seats], problem_.deck, win.cards);
  }
}

}  // namespace crew
