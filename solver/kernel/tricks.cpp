#include "tricks.hpp"

namespace crew {
namespace {

// The suit and the winning card are chosen first. The other seats' cards are then independent.
template <Game game>
class Lister {
 public:
  Lister(const Board& board, const Position& position, const Estimate& estimate,
         std::span<const int> stated, std::vector<Trick>& tricks)
      : board_(board),
        position_(position),
        estimate_(estimate),
        tricks_(tricks),
        seats_(board.goals.problem.seats),
        literal_(game == kExact && board.literal(position, stated)),
        neutral_(board.neutral(game)) {
    const Goals& goals = board.goals;
    const Hands& hands = board.layout.at(position.trick);
    const Cards unplayed = position.unplayed, face_up = unplayed & ~hands.face_down(unplayed);
    Cards blocked = position.trick ? 0 : board.layout.drawn_cards;
    for (int card : each(unplayed & goals.late))
      if (goals.strictly_before[card] & unplayed) blocked |= bit(card);
    for (int turn = 0; turn < seats_; ++turn) {
      const int seat = seat_[turn] =
          position.leader + turn - (position.leader + turn < seats_ ? 0 : seats_);
      const Cards asked = turn < std::ssize(stated) ? bit(stated[turn]) : kAllCards;
      seen_[turn] = hands.held[seat] & face_up;
      playable_[turn] = seen_[turn] & asked & ~blocked;
    }
  }

  void list() {
    Cards leads = playable_[0];
    if (loose_)
      for (Cards cards : playable_) leads |= cards;
    for (int turn = 0; turn < seats_; ++turn) {
      if (!has(estimate_.next, seat_[turn])) continue;
      winner_ = turn;
      trick_.winner = static_cast<std::uint8_t>(seat_[turn]);
      Cards barred = estimate_.barred[seat_[turn]];
      // Equals can change places later, so one is ruled out only if all are.
      for (int card : each(barred & ~board_.goals.barred[seat_[turn]] & position_.unplayed))
        if (equals_of(card) & position_.unplayed & ~barred) barred ^= bit(card);
      // Whatever a card waits for would have to share its trick, and so its winner.
      for (int card : each(position_.unplayed & board_.goals.late))
        if (board_.goals.before[card] & position_.unplayed & barred) barred |= bit(card);
      allowed_ = ~barred;
      for (int suit = 0; suit < kSuits; ++suit)
        if (leads & allowed_ & suit_cards(suit)) list(suit);
    }
    if (loose_)
      for (int suit = 0; suit < kSuits; ++suit) list_idle(suit);
  }

 private:
  // The loose game's tricks without a noticed card.
  void list_idle(int suit) {
    suit_ = suit_cards(suit);
    winner_ = -1;
    trick_.winner = 0;
    trick_.rank = trick_.best = kThrown;
    allowed_ = ~*board_.noticed;
    if (find_options()) combine(0, 0, 0);
  }

  void list(int suit) {
    suit_ = suit_cards(suit);
    Cards own = playable_[winner_] & allowed_;
    own &= suit != kRocket && can_run_out(winner_) ? suit_ | kRockets : suit_;
    if (!own) return;
    if (rough(game)) return list_rough(own);
    const Cards standing = position_.unplayed | position_.ghosts;
    const Cards ghosts = position_.ghosts & board_.layout.later.held[seat_[winner_]];
    const bool skip_dominated = board_.goals.settings.uses(Rule::kDominatedWinners);
    BySeat<Cards> listed{};
    for (int rank : each((own | ghosts) & high_enough())) {
      const Cards equals = equals_of(rank), stand_ins = equals & own & below(rank + 1);
      if (!stand_ins) continue;
      // Of touching equals, the highest does all that a lower one can.
      const Cards higher = standing & ~below(rank + 1);
      if (higher & (0 - higher) & equals && skip_dominated) continue;
      trick_.rank = static_cast<std::uint8_t>(rank);
      trick_.best = static_cast<std::uint8_t>(highest(stand_ins));
      // A stand-in with no lower equal leaves no use for its ghosts, so it may as well be the
      // highest.
      const Cards next_equals = higher & equals;
      if (single(stand_ins) && next_equals & (0 - next_equals) & ghosts && skip_dominated) continue;
      if (!find_options()) continue;
      // Nor is it worth spending a higher ghost that lets nobody play anything new.
      if (options_ == listed && skip_dominated) continue;
      listed = options_;
      combine(0, 0, 0);
    }
  }

  // No rank is used up, so of each set of equals only the highest is tried.
  void list_rough(Cards own) {
    const Cards enough = high_enough();
    for (int card : each(highest_equals(own))) {
      trick_.best = static_cast<std::uint8_t>(card);
      trick_.rank = static_cast<std::uint8_t>(highest(equals_of(card)));
      if (has(enough, trick_.rank) && find_options()) combine(0, 0, 0);
    }
  }

  // The cards that beat the lowest of every seat that must follow.
  Cards high_enough() const {
    Cards cards = kAllCards;
    for (int turn = 0; turn < seats_; ++turn) {
      const Cards low = playable_[turn] & allowed_ & suit_;
      if (turn != winner_ && !can_run_out(turn)) cards &= ~(low ^ (low - 1));
    }
    return cards;
  }

  Cards equals_of(int card) const { return literal_ ? bit(card) : board_.equivalents.equals(card); }

  bool can_run_out(int turn) const {
    const Cards held = seen_[turn] & suit_;
    // `&` and not `&&`: these are cheaper to work out than to predict.
    return ((turn > 0) | loose_) & !(held & ~neutral_) &
           (size(held) <= position_.credits[seat_[turn]]);
  }

  // The highest of each set of equals: the others can take its place later.
  Cards highest_equals(Cards cards) const {
    Cards chosen = 0;
    while (cards) {
      const Cards equals = equals_of(highest(cards));
      // In a rough game the seat keeps the lowest, whichever it plays.
      chosen |= bit(highest(!rough(game) ? cards : equals & position_.unplayed));
      cards &= ~equals;
    }
    return chosen;
  }

  bool find_options() {
    const Cards losing = (below(trick_.rank) | (~suit_ & ~kRockets)) & allowed_;
    const Cards neutral = literal_ ? 0 : neutral_;
    Cards offered = 0;
    for (int turn = 0; turn < seats_; ++turn) {
      Cards& options = options_[turn] = bit(trick_.best);
      if (turn == winner_) continue;
      const Cards cards = playable_[turn] & losing;
      options = highest_equals(cards & suit_);
      if (can_run_out(turn)) {
        // Following with a neutral card beats throwing one: the seat can still run out later.
        // A seat always has more neutral cards than credits, or none (see book()).
        if (!options && cards & neutral & ~suit_) options |= bit(kThrown);
        options |= highest_equals(cards & ~suit_ & ~neutral);
      }
      if (!options) return false;
      offered |= options;
    }
    return !loose_ || winner_ < 0 || (offered | bit(trick_.best)) & *board_.noticed;
  }

  void combine(int turn, Cards cards, Cards paid) {
    if (turn == seats_) return finish(cards & kAllCards, paid);
    for (int card : each(options_[turn])) {
      trick_.order[turn] = static_cast<std::uint8_t>(card);
      combine(turn + 1, cards | bit(card), has(suit_, card) ? paid : paid | (seen_[turn] & suit_));
    }
  }

  void finish(Cards cards, Cards paid) {
    if (loose_ && (!(cards & suit_) || (winner_ >= 0 && !(cards & *board_.noticed)))) return;
    for (int card : each(cards & board_.goals.late))
      if (board_.goals.before[card] & position_.unplayed & ~cards) return;
    trick_.cards = cards;
    trick_.paid = paid;
    tricks_.push_back(trick_);
  }

  const Board& board_;
  const Position& position_;
  const Estimate& estimate_;
  std::vector<Trick>& tricks_;
  const int seats_;
  const bool literal_;
  static constexpr bool loose_ = loose(game);
  const Cards neutral_;
  // By turn, from the leader on.
  BySeat<int> seat_{};
  BySeat<Cards> seen_{}, playable_{}, options_{};
  int winner_ = 0;  // as a turn
  Cards suit_ = 0, allowed_ = 0;
  Trick trick_{};
};

}  // namespace

template <Game game>
void list_tricks(const Board& board, const Position& position, const Estimate& estimate,
                 std::span<const int> stated, std::vector<Trick>& tricks) {
  tricks.clear();
  Lister<game>(board, position, estimate, stated, tricks).list();
}

using ListTricks = decltype(list_tricks<kExact>);
template ListTricks list_tricks<kExact>;
template ListTricks list_tricks<kRough>;
template ListTricks list_tricks<kLoose>;
template ListTricks list_tricks<kRoughLoose>;

}  // namespace crew
