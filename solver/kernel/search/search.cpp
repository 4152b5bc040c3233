#include "search/search.hpp"

#include <algorithm>

#include "search/line.hpp"

namespace crew {
namespace {

constexpr std::size_t kFew = 8;  // tricks that are weighed before the best of them is entered

// A rough position has the same key when it is loose too, so the two share an entry. The exact game
// has bounds of its own, which count on the rockets.
Key key_of(const Position& position, Game game, std::uint64_t tag) {
  const Cards ghosts = rough(game) ? kAllCards : position.ghosts;
  const std::uint64_t rest = ghosts | ((2 * tag + (game == kLoose)) << 4 | position.trick)
                                          << kCards;
  return {position.unplayed, position.progress ? rest ^ mix(position.progress) : rest};
}

int leader_of(const Position& position, Game game) {
  return loose(game) ? kAnybody : position.leader;
}

Outcome known(const Entry& entry, int leader) {
  if (has(entry.lost, leader)) return Outcome::kLost;
  return has(entry.won, leader) ? Outcome::kWon : Outcome::kOpen;
}

// Restarts add up to 4, 8, 16 or 32 points to a trick's cost, in turn.
int stray(const Trick& trick, std::uint64_t seed) {
  return seed ? static_cast<int>(mix(trick.cards + trick.rank + seed) & ((4 << seed % 4) - 1)) : 0;
}

// The standard library's would give another order on each platform.
void shuffle(std::span<Trick> tricks, std::uint64_t seed) {
  for (std::uint64_t left = tricks.size(); left > 1; --left)
    std::swap(tricks[left - 1], tricks[(mix(seed + left) >> 32) * left >> 32]);
}

}  // namespace

Outcome Search::run(std::int64_t nodes, std::uint64_t seed, bool guided) {
  const Settings settings = goals_.settings;
  guided &= settings.uses(Rule::kTable);
  rough_ = guided && settings.uses(Rule::kRoughGame) && board_.equivalents.paired();
  loose_ = guided && has_loose_game();
  return dive<kExact>(nodes, seed);
}

bool Search::loosely_lost(std::int64_t nodes, std::uint64_t seed) {
  return has_loose_game() && played_.empty() && !board_.layout.drawn_cards &&
         dive<kLoose>(nodes, seed) == Outcome::kLost;
}

bool Search::has_loose_game() const {
  return board_.noticed && goals_.settings.uses(Rule::kTable) &&
         goals_.settings.uses(Rule::kLooseGame);
}

template <Game game>
Outcome Search::dive(std::int64_t nodes, std::uint64_t seed) {
  limit_ = effort_.nodes() + nodes;
  seed_ = seed;
  root_ = opening(goals_);
  length_ = 0;
  Hope hope;
  Outcome outcome = judge(goals_, root_);
  if (outcome == Outcome::kOpen) outcome = look_up<game>(root_, hope);
  return outcome == Outcome::kOpen ? enter<game>(root_, hope) : outcome;
}

// The question's cards from this trick on.
std::span<const int> Search::stated(int trick) const {
  return played_.subspan(std::min<std::size_t>(trick * goals_.problem.seats, played_.size()));
}

// What the table says of an open position, or else the bounds. Whatever led to a position, the same
// tricks can follow it. The bounds see neither the leader nor the question, so they hold for all.
template <Game game>
Outcome Search::look_up(Position& position, Hope& hope) {
  hope.key = key_of(position, game, tag_);
  const Entry* entry = table_.find(hope.key);
  hope.weighed = !entry;
  if (entry) {
    hope.estimate.cost = entry->cost;
    const Outcome outcome = known(*entry, leader_of(position, game));
    if (outcome == Outcome::kLost) effort_.note_cut(Rule::kTable);
    return outcome;
  }
  effort_.spend(Stage{game}, Effort::kWeighing);
  const bool hopeful = bounds_.may_be_won(position, game, hope.estimate);
  if (!hopeful) effort_.note_cut(hope.estimate.refuted_by);
  hope.estimate.cost = std::min(hope.estimate.cost, Entry::kMostCost);
  if (goals_.settings.uses(Rule::kTable)) {
    Entry& added = table_.add(hope.key);
    added.cost = hope.estimate.cost & Entry::kMostCost;
    added.lost = hopeful ? 0 : Entry::kEverybody;
  }
  return hopeful ? Outcome::kOpen : Outcome::kLost;
}

// Decides a position of the exact game in the easier ones; kWon if there are none.
Outcome Search::ask_easier_games(const Position& position) {
  if (!(rough_ || loose_) || board_.literal(position, stated(position.trick))) return Outcome::kWon;
  roughen(board_, roughened_ = position);
  Hope hope;
  const Outcome outcome =
      rough_ ? look_up<kRough>(roughened_, hope) : look_up<kRoughLoose>(roughened_, hope);
  if (outcome != Outcome::kOpen) return outcome;
  return rough_ ? enter<kRough>(roughened_, hope) : enter<kRoughLoose>(roughened_, hope);
}

// Decides a position that has been looked up, and notes the outcome.
template <Game game>
Outcome Search::enter(Position& position, Hope& hope) {
  const int leader = leader_of(position, game);
  if (const Entry* entry = table_.find(hope.key))
    if (const Outcome outcome = known(*entry, leader); outcome != Outcome::kOpen) return outcome;
  if (effort_.nodes() >= limit_ || effort_.spent()) return Outcome::kOpen;

  Outcome outcome = Outcome::kWon;
  if constexpr (game == kExact) {
    outcome = ask_easier_games(position);
    if (outcome == Outcome::kLost) effort_.note_cut(rough_ ? Rule::kRoughGame : Rule::kLooseGame);
  }
  if (outcome == Outcome::kWon && !hope.weighed) {
    effort_.spend(Stage{game}, bounds_.narrows() ? Effort::kWeighing : 0);
    bounds_.narrow(position, game, hope.estimate);
    hope.weighed = true;
  }
  if constexpr (game == kRough) {
    if (loose_) outcome = enter<kRoughLoose>(position, hope);
    if (outcome == Outcome::kLost) effort_.note_cut(Rule::kLooseGame);
  }
  if (outcome == Outcome::kWon) outcome = explore<game>(position, hope.estimate);

  // With other cards than the stated ones, another question may yet win from here.
  if (outcome == Outcome::kOpen || !stated(position.trick).empty()) return outcome;
  if (!goals_.settings.uses(Rule::kTable)) return outcome;
  Entry* entry = table_.find(hope.key);
  if (!entry) (entry = &table_.add(hope.key))->cost = hope.estimate.cost & Entry::kMostCost;
  if (outcome == Outcome::kLost)
    entry->lost |= loose(game) ? Entry::kEverybody : 1u << leader;
  else if (game != kExact)  // an exact win is of no use without its line
    entry->won |= 1u << leader | 1u << kAnybody;
  return outcome;
}

template <Game game>
Outcome Search::explore(const Position& position, const Estimate& estimate) {
  assert(position.trick < goals_.problem.tricks);
  Level& level = levels_[game][position.trick];
  const std::span<const int> forced = stated(position.trick);
  const bool literal = board_.literal(position, forced);
  list_tricks<game>(board_, position, estimate, forced, level.tricks);
  const int count = static_cast<int>(level.tricks.size());
  effort_.spend(Stage{game}, Effort::kListing + count / 4);
  if (std::ssize(level.hopes) < count) level.hopes.resize(count);
  const auto play = [&](int trick) {
    advance<game>(board_, position, level.tricks[level.chosen = trick], literal, level.next);
    return judge(goals_, level.next);
  };
  // A restart strays from the best-looking order, except in a game that only advises.
  const bool eager = !seed_ || loose(game);
  // Of many tricks, the best of a few is nearly as good as the best of all.
  const std::size_t few = game == kExact ? kFew : level.tricks.size();
  if (level.tricks.size() > few) shuffle(level.tricks, seed_ + position.unplayed);

  // The tricks that bring in most needed cards are nearly always the best, so the others are not
  // weighed until those have failed.
  const auto haul_of = [&](const Trick& trick) { return size(trick.cards & goals_.needed); };
  unsigned hauls = 0;
  for (const Trick& trick : level.tricks) hauls |= 1u << haul_of(trick);
  for (int index = 0; hauls;) {
    const int haul = highest(hauls);
    // A trick that leaves no more than this to do is entered without a look at the others.
    const int good =
        eager ? estimate.cost - std::max(int{!goals_.counting()}, kCardCost * haul) : -1;
    level.order.clear();
    for (; index < count && level.order.size() < few; ++index) {
      const Trick& trick = level.tricks[index];
      if (haul_of(trick) != haul) continue;
      effort_.spend(Stage{game}, 1);
      Hope& hope = level.hopes[level.order.size()];
      Outcome outcome = play(hope.trick = index);
      if (game == kExact && outcome == Outcome::kWon) length_ = level.next.trick;
      if (outcome == Outcome::kOpen) outcome = look_up<game>(level.next, hope);
      if (outcome == Outcome::kOpen && hope.estimate.cost > good) {
        const std::uint64_t cost = hope.estimate.cost + stray(trick, seed_);
        level.order.push_back(cost << 32 | level.order.size());
        continue;
      }
      if (outcome == Outcome::kOpen) outcome = enter<game>(level.next, hope);
      if (outcome != Outcome::kLost) return outcome;
    }
    if (index == count) index = 0, hauls ^= 1u << haul;
    std::ranges::sort(level.order);

    for (const std::uint64_t place : level.order) {
      Hope& hope = level.hopes[static_cast<std::uint32_t>(place)];
      if (hope.trick != level.chosen) play(hope.trick);
      if (const Outcome outcome = enter<game>(level.next, hope); outcome != Outcome::kLost)
        return outcome;
    }
  }
  return Outcome::kLost;
}

const Position& Search::after(int tricks) const {
  return tricks ? levels_[kExact][tricks - 1].next : root_;
}

void Search::write_line(Win& win) const {
  Line line(board_, win.cards);
  for (int trick = 0; trick < length_; ++trick) {
    const Level& level = levels_[kExact][trick];
    line.add(after(trick), level.tricks[level.chosen], level.next);
  }
  line.finish(after(length_));

  // Equals may have changed tricks since they were booked.
  Position real = after(length_);
  real.captured = {};
  for (int index = 0; index < std::ssize(win.cards); ++index)
    real.captured[after(index / goals_.problem.seats + 1).leader] |= bit(win.cards[index]);
  std::vector<Seats> owners;
  current_owners(goals_, real, owners);
  goals_.shares.pick(owners, win.owners);
}

}  // namespace crew
