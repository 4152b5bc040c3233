#include "suit_lengths.hpp"

#include <algorithm>

namespace crew {

Shape::Shape(const Board& board, const Position& position)
    : seats(board.goals.problem.seats),
      problem_(board.goals.problem),
      settings_(board.goals.settings),
      equivalents_(board.equivalents),
      credits_(position.credits),
      face_down_(board.layout.later.face_down(position.unplayed)),
      face_up_(position.unplayed & ~face_down_) {
  for (int seat = 0; seat < seats; ++seat) {
    hand[seat] = board.layout.later.held[seat] & position.unplayed;
    ghosts[seat] = board.layout.later.held[seat] & position.ghosts;
    seen[seat] = hand[seat] & ~face_down_;
  }
  // Everybody who holds a suit follows it, so it is led at most as often as the longest holding;
  // a face-down card need not follow, so each may add a round. A seat sheds a card of one suit only
  // in a round of another that it has run out of. Shedding to run out sooner gains what it costs.
  room_.discards = credits_;
  for (int suit = 0; suit < kSuits; ++suit) {
    int longest = 0;
    for (int seat = 0; seat < kMaxSeats; ++seat)
      longest = std::max(longest, length_[seat][suit] = size(seen[seat] & suit_cards(suit)));
    room_.rounds[suit] = longest + size(face_down_ & suit_cards(suit));
    for (int seat = 0; seat < kMaxSeats; ++seat)
      room_.discards[seat] += room_.rounds[suit] - length_[seat][suit];
  }
}

// A rocket wins unless another seat spends a higher one on it, or it is the card left over.
int Shape::sure_wins(int seat, Cards rockets) const {
  if (!settings_.uses(Rule::kRockets)) return 0;
  Cards rivals = 0;
  for (int other = 0; other < seats; ++other)
    if (other != seat) rivals |= hand[other] | ghosts[other];
  int wins = 0, higher = 0;
  for (int card = kCards - 1; has(kRockets, card); --card) {
    higher += has(rivals, card);
    if (has(hand[seat] & rockets, card)) higher ? --higher : ++wins;
  }
  return std::max(0, wins - (size(problem_.held[seat]) - problem_.tricks));
}

// A suit is also not led so often that a frozen card must follow.
Shape::Room Shape::room_keeping(Cards frozen) const {
  Room room = room_;
  for (Cards rest = frozen & face_up_; rest;) {
    const int suit = suit_of(lowest(rest));
    const Cards cards = suit_cards(suit);
    rest &= ~cards;
    int rounds = room.rounds[suit];
    for (int seat = 0; seat < kMaxSeats; ++seat)
      rounds = std::min(rounds,
                        seen[seat] & cards & frozen ? size(hand[seat] & cards & ~frozen) : rounds);
    for (int seat = 0; seat < kMaxSeats; ++seat)
      room.discards[seat] -= room.rounds[suit] - std::max(rounds, length_[seat][suit]);
    room.rounds[suit] = rounds;
  }
  return room;
}

int Shape::distance(const Wish& wish) {
  if (!settings_.uses(Rule::kSuitLengths)) return 0;
  BySeat<Cards> usable{};
  const Cards wanted = wish.card < 0 ? 0 : bit(wish.card);
  for (int seat = 0; seat < seats; ++seat)
    usable[seat] = hand[seat] & (hand[seat] & wanted ? wanted : wish.company);
  const Cards winning = usable[wish.winner] & wish.winning;
  // Most often the card can simply be led and beaten, which is worth testing by itself.
  if (const Cards own = wish.card < 0 ? 0 : winning & suit_cards(suit_of(wish.card)) & face_up_) {
    const Cards cards = suit_cards(suit_of(wish.card));
    const Cards lower = cards & below(highest(own)) & face_up_ & ~wish.unbeaten;
    bool at_once = wish.tricks > 0;
    for (int seat = 0; seat < seats; ++seat)
      at_once &= (seat == wish.winner) | bool(usable[seat] & lower);
    if (at_once) return 0;
  }
  // The winner's highest card of a suit beats whatever a lower one would.
  const int home = wish.card < 0 ? 0 : suit_of(wish.card);
  int nearest = kNever;
  for (int turn = 0; turn < kSuits && nearest > turn; ++turn) {
    const int suit = (home + turn) % kSuits;
    const int detour = wish.card >= 0 && turn > 0;
    if (const Cards own = winning & suit_cards(suit))
      nearest = std::min(nearest, detour + distance(wish, usable, suit, own));
    if (suit != kRocket && winning & kRockets && nearest > 1)
      nearest = std::min(nearest, 1 + detour + distance(wish, usable, suit, winning & kRockets));
  }
  return nearest;
}

// The trick is led in `suit` and won by a card of `winning`. Each seat either follows with a lower
// card, which it must still hold after the earlier rounds of the suit, or has run out by then. Both
// depend on the number of those rounds, which is the same for everybody.
int Shape::distance(const Wish& wish, const BySeat<Cards>& usable, int suit, Cards winning) {
  const Cards cards = suit_cards(suit);
  int best = highest(winning);
  for (int ghost : each(ghosts[wish.winner] & ~below(best)))
    if (equivalents_.equals(ghost) & winning) best = ghost;
  const Cards losing = (below(best) | (~cards & ~kRockets)) & ~wish.unbeaten;
  unsigned rounds = ~0u, with_leader = 0;  // bit r: it works after r rounds
  BySeat<unsigned> follows{};
  Seats may_run_out = 0;
  int longest = 0, total = 0;
  for (int seat = 0; seat < seats; ++seat) {
    const Cards options = seat == wish.winner ? winning : usable[seat] & losing;
    const Cards low = options & cards, held = seen[seat] & cards;
    if (low) follows[seat] = low & face_down_ ? ~0u : (1u << size(hand[seat] & cards)) - 1;
    if (options & ~cards && !(held & wish.frozen)) may_run_out |= 1u << seat;
    if (!low && !has(may_run_out, seat)) return kNever;
    with_leader |= follows[seat];
    // One trick can both shed a card and turn another up.
    const int shedding =
        std::max<int>(size(held) - credits_[seat], !(options & ~cards & seen[seat]));
    const int delay = !low ? shedding : low & seen[seat] ? 0 : std::min(1, shedding);
    longest = std::max(longest, delay);
    total += delay;
  }
  if (!with_leader || longest >= wish.tricks) return kNever;
  if (!total) return 0;

  const Room room = room_keeping(wish.frozen);
  for (int seat = 0; seat < seats; ++seat) {
    unsigned fits = follows[seat];
    if (has(may_run_out, seat)) {
      const int held = size(seen[seat] & cards);
      const int shed = room.discards[seat] - std::max(0, room.rounds[suit] - held);
      fits |= ~0u << std::max(0, held - shed);
    }
    rounds &= fits;
  }
  rounds &= with_leader & ((2u << room.rounds[suit]) - 1);
  return rounds ? 2 * longest + total + (single(rounds) ? 2 : 0) : kNever;
}

}  // namespace crew
