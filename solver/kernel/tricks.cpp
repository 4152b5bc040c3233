#include "tricks.hpp"

namespace crew {
namespace {

struct Lister {
  const Brief& brief;
  const Position& position;
  std::vector<Trick>& tricks;
  int seats;
  // By turn, from the leader on.
  BySeat<int> seat{};
  BySeat<Cards> seen{}, playable{};
  BySeat<Seats> to_come{};
  std::array<std::uint8_t, kCards> takers{};
  Trick trick{};

  // `strong` is the led suit with the rockets: among those, the highest bit wins.
  void play(int turn, Cards cards, Cards strong, Seats allowed, int best, int winner) {
    Cards options = playable[turn];
    if (turn && seen[turn] & suit_cards(suit_of(trick.order[0])))
      options &= suit_cards(suit_of(trick.order[0]));
    for (int card : each(options)) {
      if (!turn) strong = suit_cards(suit_of(card)) | kRockets;
      const bool wins = has(strong, card) && card > best;
      const int now_best = wins ? card : best, now_winner = wins ? seat[turn] : winner;
      const Seats still_allowed = allowed & takers[card];
      if (!(still_allowed & (to_come[turn] | 1u << now_winner))) continue;
      trick.order[turn] = static_cast<std::uint8_t>(card);
      if (turn + 1 < seats) play(turn + 1, cards | bit(card), strong, still_allowed, now_best, now_winner);
      else finish(cards | bit(card), now_best, now_winner);
    }
  }

  void finish(Cards cards, int best, int winner) {
    for (int card : each(cards & brief.late))
      if (brief.before[card] & position.unplayed & ~cards) return;
    trick.cards = cards;
    trick.best = static_cast<std::uint8_t>(best);
    trick.winner = static_cast<std::uint8_t>(winner);
    trick.score = -size(cards & brief.needed);
    tricks.push_back(trick);
  }
};

}  // namespace

void list_tricks(const Brief& brief, const Layout& layout, const Position& position,
                 const Outlook& outlook, Kinship& kinship, std::vector<Trick>& tricks) {
  const Problem& problem = brief.problem;
  const Hands& hands = layout.at(position.trick);
  const Cards unplayed = position.unplayed, face_up = unplayed & ~hands.face_down(unplayed);
  Lister lister{brief, position, tricks, problem.seats};
  for (int seat = 0; seat < problem.seats; ++seat)
    for (int card : each(unplayed & ~outlook.barred[seat])) lister.takers[card] |= 1 << seat;

  // Kinship describes the hands after the draw.
  const bool before_draw = position.trick == 0 && layout.drawn_cards;
  const Cards skipped = before_draw ? 0 : kinship.duplicates(unplayed);
  Cards blocked = before_draw ? layout.drawn_cards : 0;
  for (int card : each(unplayed & brief.late)) {
    const Cards awaited = brief.before[card] & unplayed;
    if (brief.strictly_before[card] & unplayed || size(awaited) >= problem.seats) blocked |= bit(card);
    // The cards that it waits for would have to share its trick, and so its winner.
    for (int earlier : each(awaited)) lister.takers[card] &= lister.takers[earlier];
  }

  Seats to_come = static_cast<Seats>(below(problem.seats));
  for (int turn = 0; turn < problem.seats; ++turn) {
    const int seat = lister.seat[turn] = (position.leader + turn) % problem.seats;
    const std::size_t index = position.trick * problem.seats + turn;
    const Cards wanted = index < problem.played.size() ? bit(problem.played[index]) : ~skipped;
    lister.seen[turn] = hands.held[seat] & face_up;
    lister.playable[turn] = lister.seen[turn] & wanted & ~blocked;
    lister.to_come[turn] = to_come &= ~(1u << seat);
  }
  tricks.clear();
  lister.play(0, 0, 0, outlook.next, -1, 0);
}

}  // namespace crew
