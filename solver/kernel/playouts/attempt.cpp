#include "playouts/attempt.hpp"

#include <utility>

namespace crew {

int dummy_of(const Hands& hands) {
  for (int seat = 0; seat < kMaxSeats && hands.column_count; ++seat)
    if (has(hands.held[seat], hands.columns[0].top)) return seat;
  return -1;
}

Attempt::Attempt(const Goals& goals, const Hands& hands, const Talk& talk)
    : goals(&goals), hands(hands), talk(talk), dummy(dummy_of(hands)), position(opening(goals)) {
  forget_hands();
  sure[position.leader] |= hands.held[position.leader] & bit(kCards - 1);
  outcome = judge(goals, position);
  begin_trick();
}

void Attempt::forget_hands() {
  sure = passed = {};
  maybe.fill(kAllCards);
}

void Attempt::begin_trick() {
  face_down = hands.face_down(position.unplayed);
  if (dummy >= 0) sure[dummy] = hand(dummy);
  aims_.reset();
}

Cards Attempt::legal() const {
  const Cards cards = hand(seat()), following = turn ? cards & suit_cards(suit) : 0;
  return following ? following : cards;
}

bool Attempt::takes_lead(int card) const {
  return !turn || (card > best && has(suit_cards(suit) | kRockets, card));
}

Cards Attempt::showable(int seat) const {
  if (turn || talk.tokens <= 0 || !has(talk.seats, seat) || !has(talk.tricks, position.trick))
    return 0;
  Cards cards = 0;
  for (int colour = 0; colour < kRocket; ++colour)
    if (const Cards held = hand(seat) & suit_cards(colour))
      cards |= bit(lowest(held)) | bit(highest(held));
  return cards & ~shown;
}

Mark Attempt::mark(int seat, int card) const {
  const Cards others = hand(seat) & suit_cards(suit_of(card)) & ~bit(card);
  return !others ? kOnly : others & below(card) ? kHighest : kLowest;
}

void Attempt::pass(const BySeat<int>& cards) {
  pass_round(hands, seats(), cards, step);
  for (int seat = 0; seat < seats(); ++seat) passed[seat] = bit(cards[seat]);
  begin_trick();
}

void Attempt::show(int seat, int card) {
  const Mark told = talk.marked ? mark(seat, card) : kUnmarked;
  const Cards colour = suit_cards(suit_of(card));
  if (told == kHighest || told == kOnly) maybe[seat] &= ~(colour & ~below(card + 1));
  if (told == kLowest || told == kOnly) maybe[seat] &= ~(colour & below(card));
  sure[seat] |= bit(card);
  shown |= bit(card);
  marks[card] = told;
  --talk.tokens;
  if (talk.once) talk.seats &= ~(1u << seat);
}

void Attempt::play(int card) {
  const int player = seat();
  if (!turn) suit = suit_of(card);
  // JARVIS may have more of the suit face down.
  if (suit != suit_of(card) && player != dummy) maybe[player] &= ~suit_cards(suit);
  if (turn + 1 < seats()) {
    if (takes_lead(card)) best = card, winner = player;
    table |= bit(card);
    ++turn;
    return;
  }
  outcome = close(card, spare_);
  std::swap(position, spare_);
  table = turn = 0;
  begin_trick();
}

Outcome Attempt::close(int card, Position& next) const {
  const bool wins = takes_lead(card);
  const auto top = static_cast<std::uint8_t>(wins ? card : best);
  const Trick trick{table | bit(card), 0, static_cast<std::uint8_t>(wins ? seat() : winner), top,
                    top};
  next.unplayed = position.unplayed & ~trick.cards;
  score(*goals, hands, position, trick, next);
  if (trick.cards & goals->barred[trick.winner]) return Outcome::kLost;
  for (int late : each(trick.cards & goals->late))
    if (goals->before[late] & next.unplayed || goals->strictly_before[late] & position.unplayed)
      return Outcome::kLost;
  return judge(*goals, next);
}

void Attempt::draw(const BySeat<int>& cards) {
  pass_round(hands, seats(), cards, 1);
  forget_hands();
  for (int seat = 0; seat < seats(); ++seat) sure[seat] = hands.held[seat] & shown;
  begin_trick();
}

}  // namespace crew
