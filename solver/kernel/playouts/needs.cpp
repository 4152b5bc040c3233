#include "playouts/needs.hpp"

#include <tuple>

namespace crew {
namespace {

Need::Form form_of(Cards cards) {
  if (!(cards & ~kRockets)) return Need::kTrumps;
  const int ranks = size(ranks_of(cards));
  return ranks == 9 ? Need::kColours : size(cards) >= 3 * ranks ? Need::kRanks : Need::kNamed;
}

std::pair<Need::Form, Cards> form_and_keys(const Filter& f, int seats) {
  if (f.led != kAllCards) return {Need::kLead, f.led};
  if (f.beaten != kAllCards && f.winning & kRockets) return {Need::kTrumpOver, f.beaten};
  if (f.beaten != kAllCards) return {Need::kWinOver, f.winning | f.beaten};
  if (f.winning != kAllCards) return {Need::kWinWith, f.winning};
  Cards keys = 0;
  if (f.adds_ranks()) {
    for (int rank = 1; rank <= 9; ++rank)
      if (f.least_sum <= (rank + 1) * seats && (rank - 1) * seats <= f.most_sum)
        keys |= rank_cards(rank) & ~kRockets;
    const bool high = f.most_sum == kNoLimit;
    return {high ? Need::kHighSum : f.least_sum ? Need::kMidSum : Need::kLowSum, keys};
  }
  if (f.only != kAllCards) return {Need::kOnly, f.only};
  for (Cards set : f.contains) keys |= set;
  if (!f.level.empty()) return {Need::kLevel, keys};
  return {Need::kHolding, f.closing == kAllCards ? keys : f.closing};
}

}  // namespace

Need::Need(const Problem& problem, const Count& count, Cards unplayed)
    : form(below(problem.tricks) & ~count.among ? kSomeTricks : kTricks),
      seats(count.winners),
      keys(0),
      filter(nullptr),
      lacking(0),
      room(kNoLimit),
      spare(0),
      due(true),
      compared(false) {
  if (count.kind == Count::kCaptured) {
    form = form_of(keys = count.cards);
  } else if (count.filter >= 0) {
    filter = &problem.filters[count.filter];
    std::tie(form, keys) = form_and_keys(*filter, problem.seats);
    if (form == kLead) seats = count.leaders;
  }
  keys &= unplayed;
}

Case Need::group() const {
  return {captures()            ? compared
          : form <= kSomeTricks ? 2 + compared
          : form <= kTrumpOver  ? 4
          : form <= kHolding    ? 5
                                : 6,
          7};
}

void Needs::add(const Need& need) {
  for (Need& old : std::span(needs_).first(count_)) {
    if (old.form != need.form || old.seats != need.seats || old.keys != need.keys ||
        old.filter != need.filter || old.due != need.due)
      continue;
    if (need.lacking > old.lacking) old.lacking = need.lacking, old.spare = need.spare;
    old.room = std::min(old.room, need.room);
    return;
  }
  if (count_ < needs_.size()) needs_[count_++] = need;
}

}  // namespace crew
