#include "search/tricks.hpp"

#include <utility>

namespace crew {
namespace {

// The suit and the winning card are chosen first. The other seats' cards are then independent.
// Most choices lead nowhere, so they are tested on all hands at once.
template <Game game>
class Lister {
 public:
  Lister(const Board& board, const Position& position, const Estimate& estimate,
         std::span<const int> stated, std::vector<Trick>& tricks)
      : board_(board),
        position_(position),
        tricks_(tricks),
        hands_(board.layout.at(position.trick).held),
        seats_(board.goals.problem.seats),
        literal_(game == kExact && board.literal(position, stated)),
        paired_(literal_ ? 0 : board.equivalents.paired()),
        neutral_(board.neutral(game)) {
    const Goals& goals = board.goals;
    const Cards unplayed = position.unplayed;
    face_up_ = unplayed & ~board.layout.at(position.trick).face_down(unplayed);
    playable_ = face_up_ & ~(position.trick ? 0 : board.layout.drawn_cards);
    for (int card : each(unplayed & goals.late))
      if (goals.strictly_before[card] & unplayed) playable_ &= ~bit(card);
    for (int turn = 0; turn < std::min<int>(seats_, std::ssize(stated)); ++turn)
      playable_ &= ~hands_[(position.leader + turn) % seats_] | bit(stated[turn]);
    throwable_ = literal_ ? 0 : playable_ & neutral_;
    discards_ = highest_equals(playable_ & ~throwable_ & ~kRockets);
    for (int seat : each(estimate.next)) {
      allowed_[seat] = allowed(seat, estimate.barred[seat]);
      winning_ |= hands_[seat] & playable_ & allowed_[seat];
    }
  }

  void list() {
    const Cards leads = playable_ & (loose(game) ? kAllCards : hands_[position_.leader]);
    for (int suit = 0; suit < kSuits; ++suit)
      if (leads & suit_cards(suit)) list(suit);
  }

 private:
  // The cards that may be in a trick that the seat wins.
  Cards allowed(int seat, Cards barred) const {
    const Goals& goals = board_.goals;
    // Equals can change places later, so one is ruled out only if all are.
    for (int card : each(barred & ~goals.barred[seat] & position_.unplayed & paired_))
      if (board_.equivalents.equals(card) & position_.unplayed & ~barred) barred ^= bit(card);
    // Whatever a card waits for would have to share its trick, and so its winner.
    for (int card : each(position_.unplayed & goals.late))
      if (goals.before[card] & position_.unplayed & barred) barred |= bit(card);
    return ~barred;
  }

  void list(int suit) {
    suit_ = suit;
    const Cards cards = suit_cards(suit);
    // The winning card must beat the lowest of every seat that has to follow.
    Cards too_low = 0;
    out_ = 0;
    out_cards_ = 0;
    for (int seat = 0; seat < seats_; ++seat) {
      const Cards held = hands_[seat] & face_up_ & cards, low = held & playable_;
      // `&` and not `&&`: these are cheaper to work out than to predict.
      const bool out = ((seat != position_.leader) | loose(game)) & !(held & ~neutral_) &
                       (size(held) <= position_.credits[seat]);
      out_ |= Seats{out} << seat;
      out_cards_ |= hands_[seat] * out;
      too_low |= (~low & (low - 1)) * !out;
    }
    const Cards winning = winning_ & (cards | (kRockets & out_cards_));
    if (rough(game))
      list_rough(winning, too_low);
    else
      list_exact(winning, too_low);

    // The loose game's tricks without a noticed card.
    if (!loose(game)) return;
    trick_ = {.winner = 0, .best = kThrown, .rank = kThrown};
    if (find_options(~*board_.noticed, 0)) combine();
  }

  void list_exact(Cards winning, Cards too_low) {
    const Cards standing = position_.unplayed | position_.ghosts;
    const Cards ghosts = position_.ghosts & (suit_cards(suit_) | kRockets);
    const bool skip_dominated = board_.goals.settings.uses(Rule::kDominatedWinners);
    BySeat<Options> listed{};
    // Most cards have no equal, and need none of the tests below.
    for (int card : each(winning & ~paired_ & ~too_low))
      if (try_winner(card, card)) combine();
    for (int rank : each((winning | ghosts) & paired_ & ~too_low)) {
      const Cards equals = board_.equivalents.equals(rank);
      const Cards stand_ins = equals & winning & below(rank + 1);
      // Of touching equals, the highest does all that a lower one can. And a stand-in with no lower
      // equal leaves no use for its ghosts, so it may as well be the highest.
      const Cards higher = standing & ~below(rank + 1), next_equals = higher & equals;
      const bool dominated = bool(higher & (0 - higher) & equals) |
                             (single(stand_ins) & bool(next_equals & (0 - next_equals) & ghosts));
      if (!stand_ins || (dominated && skip_dominated)) continue;
      if (!try_winner(highest(stand_ins), rank)) continue;
      // Nor is it worth spending a higher ghost that lets nobody play anything new.
      if (std::exchange(listed[trick_.winner], options_) != options_ || !skip_dominated) combine();
    }
  }

  // No rank is used up, so of each set of equals only the highest is tried.
  void list_rough(Cards winning, Cards too_low) {
    while (winning) {
      const int card = highest(winning);
      const Cards equals = board_.equivalents.equals(card);
      winning &= ~equals;
      if (equals & ~too_low && try_winner(card, highest(equals))) combine();
    }
  }

  bool try_winner(int best, int rank) {
    const int seat = board_.holder(best);
    trick_.winner = static_cast<std::uint8_t>(seat);
    trick_.best = static_cast<std::uint8_t>(best);
    trick_.rank = static_cast<std::uint8_t>(rank);
    return find_options(allowed_[seat] & ~hands_[seat], 1u << seat);
  }

  // The highest of each set of equals: the others can take its place later.
  Cards highest_equals(Cards cards) const {
    Cards chosen = cards & ~paired_;
    for (cards &= paired_; cards;) {
      const Cards equals = board_.equivalents.equals(highest(cards));
      // In a rough game the seat keeps the lowest, whichever it plays.
      chosen |= bit(highest(rough(game) ? equals & position_.unplayed : cards));
      cards &= ~equals;
    }
    return chosen;
  }

  // False if some seat has none. `winner` is the seat whose card is settled, as a set.
  bool find_options(Cards allowed, Seats winner) {
    const Cards cards = suit_cards(suit_), lower = playable_ & allowed & below(trick_.rank);
    const Seats followers = board_.holders(lower, suit_);
    if ((followers | out_ | winner) != below(seats_)) return false;
    const Cards elsewhere = out_cards_ & allowed & ~cards & (~kRockets | lower);
    const Cards best = bit(trick_.best) & kAllCards;
    const Cards named =
        (lower & cards) | (discards_ & elsewhere) | (elsewhere & lower & kRockets & ~throwable_);
    if (loose(game) && winner && !((named | best) & *board_.noticed)) return false;
    Seats able = followers | winner, throwers = 0;
    for (int seat : each(out_)) {
      able |= Seats{bool(named & hands_[seat])} << seat;
      throwers |= Seats{bool(throwable_ & elsewhere & hands_[seat])} << seat;
    }
    if ((able | throwers) != below(seats_)) return false;
    // Following with a neutral card beats throwing one: the seat can still run out later. A seat
    // always has more neutral cards than credits, or none (see book()).
    const Cards ranked = named & (cards | kRockets);
    options_ = {highest_equals(ranked) | (named ^ ranked) | best, throwers & ~followers};
    return true;
  }

  // Every way to take one option of each seat.
  void combine() {
    const Cards suit = suit_cards(suit_);
    const std::size_t first = tricks_.size();
    trick_.cards = trick_.paid = 0;
    Seats choosing = 0;
    for (int seat = 0; seat < seats_; ++seat) {
      const Cards options = options_.cards & hands_[seat];
      const bool settled = size(options) + has(options_.throwers, seat) == 1;
      choosing |= Seats{!settled} << seat;
      trick_.cards |= options * settled;
      trick_.paid |= (hands_[seat] & face_up_ & suit) * (settled & !(options & suit));
    }
    tricks_.push_back(trick_);
    for (int seat : each(choosing)) {
      const std::size_t last = tricks_.size();
      const auto with = [&](Trick trick, Cards card) {
        trick.cards |= card;
        trick.paid |= card & suit ? 0 : hands_[seat] & face_up_ & suit;
        return trick;
      };
      const Cards options = options_.cards & hands_[seat];
      const Cards kept = has(options_.throwers, seat) ? 0 : options & (0 - options);
      for (int card : each(options ^ kept))
        for (std::size_t i = first; i < last; ++i) tricks_.push_back(with(tricks_[i], bit(card)));
      for (std::size_t i = first; i < last; ++i) tricks_[i] = with(tricks_[i], kept);
    }
    if (!loose(game) && !(options_.cards & board_.goals.late)) return;
    std::size_t count = first;
    for (std::size_t i = first; i < tricks_.size(); ++i) {
      tricks_[count] = tricks_[i];
      count += sound(tricks_[i].cards);
    }
    tricks_.resize(count);
  }

  bool sound(Cards cards) const {
    bool sound = true;
    if (loose(game))
      sound = bool(cards & suit_cards(suit_)) &
              ((trick_.best == kThrown) | bool(cards & *board_.noticed));
    for (int card : each(cards & board_.goals.late))
      sound &= !(board_.goals.before[card] & position_.unplayed & ~cards);
    return sound;
  }

  // What the seats may play to one trick: these cards, or for some any neutral one.
  struct Options {
    Cards cards = 0;
    Seats throwers = 0;
    bool operator==(const Options&) const = default;
  };

  const Board& board_;
  const Position& position_;
  std::vector<Trick>& tricks_;
  const BySeat<Cards>& hands_;
  const int seats_;
  const bool literal_;
  const Cards paired_, neutral_;
  Cards face_up_, playable_, winning_ = 0;
  Cards throwable_, discards_;  // neutral cards, and one of each set of other colour cards
  BySeat<Cards> allowed_;       // by winner
  // For the suit in hand: the seats that can be out of it, and their cards.
  int suit_ = 0;
  Seats out_ = 0;
  Cards out_cards_ = 0;
  Options options_;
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
