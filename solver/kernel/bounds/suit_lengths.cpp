#include "bounds/suit_lengths.hpp"

#include <algorithm>

namespace crew {

namespace {

// The longest wait counts so many times in a distance, and the other seats' waits once.
constexpr int kDelayCost = 3;

}  // namespace

Shape::Shape(const Board& board, const Position& position)
    : seats(board.goals.problem.seats),
      // A card that is drawn after the first trick is as good as face down in its new hand till
      // then.
      face_down(board.layout.later.face_down(position.unplayed) |
                (position.trick ? 0 : board.layout.drawn_cards)),
      face_up(position.unplayed & ~face_down),
      ghosts(position.ghosts),
      board_(board),
      everybody_(below(seats)),
      credits_(position.credits) {
  // Everybody who holds a suit follows it, so it is led at most as often as the longest holding;
  // a face-down card need not follow, so each may add a round. A seat sheds a card of one suit only
  // in a round of another that it has run out of. Shedding to run out sooner gains what it costs.
  for (int seat = 0; seat < kMaxSeats; ++seat)
    hand[seat] = board.layout.later.held[seat] & position.unplayed;
  for (int suit = 0; suit < kSuits; ++suit) {
    const Cards cards = face_up & suit_cards(suit);
    int longest = 0;
    for (int seat = 0; seat < kMaxSeats; ++seat)
      longest = std::max(longest, length_[suit][seat] = size(hand[seat] & cards));
    all_rounds_ += rounds_[suit] = longest + size(face_down & suit_cards(suit));
  }
  for (int seat = 0; seat < kMaxSeats; ++seat)
    discards_[seat] = credits_[seat] + all_rounds_ - size(hand[seat] & face_up);
  leaders_.fill(everybody_);
  if (board.goals.shy_leaders) keep_to_leads();
}

// Only a seat that may lead a suit can bring about another round of it.
void Shape::keep_to_leads() {
  Cards leads = 0;
  for (int seat = 0; seat < seats; ++seat) leads |= hand[seat] & ~board_.goals.no_lead[seat];
  for (int suit = 0; suit < kSuits; ++suit) {
    int rounds = 0;
    for (int seat : each(leaders_[suit] = board_.holders(leads, suit)))
      rounds = std::max(rounds, length_[suit][seat]);
    if (leaders_[suit]) rounds += size(face_down & suit_cards(suit));
    for (int seat = 0; seat < seats; ++seat)
      discards_[seat] -= rounds_[suit] - std::max(rounds, length_[suit][seat]);
    all_rounds_ -= rounds_[suit] - rounds;
    rounds_[suit] = rounds;
  }
}

// A suit is also not led so often that a frozen card must follow.
void Shape::freeze(Cards frozen) {
  if (frozen == frozen_) return;
  frozen_ = frozen;
  kept_rounds_ = rounds_;
  kept_discards_ = discards_;
  for (int card : each(frozen & face_up)) {
    const int suit = suit_of(card), was = kept_rounds_[suit];
    const int rounds = std::min(was, size(hand[board_.holder(card)] & suit_cards(suit) & ~frozen));
    for (int seat = 0; seat < kMaxSeats; ++seat)
      kept_discards_[seat] -= std::max(0, was - std::max(rounds, length_[suit][seat]));
    kept_rounds_[suit] = rounds;
  }
}

int Shape::best_of(Cards winning) const {
  int best = highest(winning);
  const Cards own = ghosts & board_.layout.later.held[board_.holder(best)];
  for (int ghost : each(own & ~below(best) & suit_cards(suit_of(best))))
    best = board_.equivalents.equals(ghost) & winning ? ghost : best;
  return best;
}

int Shape::distance(const Wish& wish) {
  if (!board_.goals.settings.uses(Rule::kSuitLengths)) return 0;
  if (wish.tricks <= 0) return kNever;
  Cards usable = wish.company & (face_up | face_down);
  if (wish.card >= 0) usable = (usable & ~hand[board_.holder(wish.card)]) | bit(wish.card);
  const Cards winning = usable & hand[wish.winner] & wish.winning;
  const Cards losing = usable & ~hand[wish.winner] & ~wish.unbeaten;
  const int home = wish.card < 0 ? 0 : suit_of(wish.card);
  // Most often the card can simply be led and beaten, which is worth testing by itself.
  if (const Cards own = winning & suit_cards(home) & face_up) {
    const Cards options = own | (losing & below(highest(own)) & face_up);
    if (board_.holders(options, home) == everybody_ && leaders_[home]) return 0;
  }

  // The winner's highest card of a suit beats whatever a lower one would.
  const Cards colours = losing & ~kRockets, trumps = winning & kRockets;
  const Cards with_trump = trumps ? trumps | (losing & below(best_of(trumps))) : 0;
  // Who has a card to spare in one colour, and in two.
  Seats once = 0, twice = 0;
  for (int suit = 0; suit < kRocket; ++suit) {
    const Seats holders = board_.holders(colours, suit);
    twice |= once & holders;
    once |= holders;
  }
  // Another suit than the card's is led only once its holder is out of that, or wins with it.
  const int holder = wish.card < 0 ? -1 : board_.holder(wish.card);
  const int suits = holder == wish.winner && home != kRocket ? 1 : kSuits;
  int nearest = kNever;
  for (int turn = 0; turn < suits && nearest > turn; ++turn) {
    const int suit = home + turn - (home + turn < kSuits ? 0 : kSuits);
    const int detour = holder >= 0 && turn > 0;
    if (detour && kDelayCost * (length_[suit][holder] - credits_[holder]) + 1 >= nearest) continue;
    const Seats elsewhere = twice | (once & ~board_.holders(colours, suit));
    const auto with = [&](Cards options, Seats spare, int more) {
      nearest = std::min(nearest, more + distance(wish, options, suit, spare, nearest - more));
    };
    if (const Cards own = winning & suit_cards(suit))
      with(own | (losing & below(best_of(own))) | (colours & ~suit_cards(suit)), elsewhere, detour);
    if (suit != kRocket && trumps &&
        nearest > 1 + detour +
                      kDelayCost * std::max(0, length_[suit][wish.winner] - credits_[wish.winner]))
      with(with_trump, elsewhere | board_.holders(with_trump, kRocket), 1 + detour);
  }
  return nearest;
}

// The trick is led in `suit` and made of `options`, which the seats `elsewhere` have in another
// suit. Each seat either follows with a card that it must still hold after the earlier rounds of
// the suit, or has run out by then. Both depend on the number of those rounds, which is the same
// for everybody. A trick that is no nearer than `nearest` is not worked out.
int Shape::distance(const Wish& wish, Cards options, int suit, Seats elsewhere, int nearest) {
  const Seats followers = board_.holders(options, suit);
  const Seats leavers = elsewhere & ~board_.holders(wish.frozen & face_up, suit);
  const Seats leaders = followers & leaders_[suit];
  if (!leaders || (followers | leavers) != everybody_) return kNever;
  const Cards cards = suit_cards(suit);
  const BySeat<int>& length = length_[suit];
  int longest = 0, total = 0;
  for (int seat : each(everybody_ & ~board_.holders(options & face_up, suit))) {
    // One trick can both shed a card and turn another up.
    const bool hidden = !(options & ~cards & face_up & hand[seat]);
    const int shedding = std::max<int>(length[seat] - credits_[seat], hidden);
    const int delay = has(followers, seat) ? std::min(1, shedding) : shedding;
    longest = std::max(longest, delay);
    total += delay;
  }
  const int far = (kDelayCost - 1) * longest + total;
  if (longest >= wish.tricks || far >= nearest) return kNever;
  if (!total) return 0;

  // A seat that can both follow and run out fits any number of rounds.
  freeze(wish.frozen);
  const int rounds = kept_rounds_[suit];
  const Seats patient = board_.holders(options & face_down, suit);
  int least = 0, most = rounds, last_lead = 0;
  for (int seat = 0; seat < seats; ++seat) {
    const int shed = kept_discards_[seat] - std::max(0, rounds - length[seat]);
    const int last = has(patient, seat) ? kMaxTricks : size(hand[seat] & cards) - 1;
    least = std::max(least, has(followers, seat) ? 0 : length[seat] - shed);
    last_lead = std::max(last_lead, has(leaders, seat) ? last : 0);
    most = std::min(most, has(leavers, seat) ? most : last);
  }
  most = std::min(most, last_lead);
  return least > most ? kNever : far + (least == most ? 2 : 0);
}

}  // namespace crew
