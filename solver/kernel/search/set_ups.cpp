#include "search/set_ups.hpp"

#include <algorithm>
#include <numeric>

#include "bounds/signal.hpp"

namespace crew {
namespace {

constexpr std::int64_t kTurn = 3000;         // nodes: what the best set-up gets in the first round
constexpr std::size_t kMostReady = 100'000;  // bounds the memory
constexpr int kLastRound = 36;

// A set-up's first dives are short and unguided, which is the quickest way to most wins.
struct ShortDives {
  int count;
  std::int64_t nodes;  // about enough to reach the last trick
};
constexpr ShortDives kForTasks{3, 400}, kForCounts{16, 1000};
// So many guided dives come before the loose game is tried with its true ranks too.
constexpr int kGuidedDives = 12;

const auto more_detours = [](const auto& a, const auto& b) {
  return std::tie(a.detours, a.number) > std::tie(b.detours, b.number);
};

}  // namespace

SetUps::SetUps(const Problem& problem, Settings settings, Search::Levels& levels, Effort& effort)
    : problem_(problem),
      settings_(settings),
      levels_(levels),
      effort_(effort),
      able_(problem.duties.size()),
      memory_(problem, settings) {
  for (int duty = 0; duty < std::ssize(problem.duties); ++duty) {
    const Goal& ways = problem.duties[duty];
    if (idle(ways) || (task_card(ways) >= 0 && settings.uses(Rule::kOpenOwners))) {
      // The search never looks at the ways of these, so it would not miss a seat's.
      for (const Way& way : ways) able_[duty] |= 1u << way.seat;
    } else {
      able_[duty] = ~0u;
      branching_.push_back(duty);
    }
  }
}

void SetUps::begin(const Question& question) {
  question_ = &question;
  layouts_ = count_layouts(problem_, question);
  options_.resize(problem_.options.size());
  std::iota(options_.begin(), options_.end(), 0);
  if (several_layouts()) {
    AnySignal signal(problem_, settings_, question, effort_);
    std::erase_if(options_, [&](int option) {
      return !signal.possible(problem_.options[option], memory_.shares(option),
                              owners_under(option), branching_);
    });
  }
  roots_ = layouts_ * options_.size();
  next_root_ = numbers_ = 0;
  partial_.clear();
  ready_.clear();
  round_ = -1;
  to_add_ = round_left_ = turn_spent_ = 0;
  cursor_ = 0;
  stride_ = 1;
  // A stride with no factor in common visits every layout once, and varies every card early on.
  if (layouts_ > 2)
    for (stride_ = layouts_ * 618 / 1000; std::gcd(stride_, layouts_) != 1;) ++stride_;
}

std::vector<Seats> SetUps::owners_under(int option) const {
  std::vector<Seats> owners = problem_.options[option].owners;
  for (std::size_t duty = 0; duty < able_.size(); ++duty)
    owners[duty] &= able_[duty] & (question_->owners.empty() ? ~0u : question_->owners[duty]);
  return owners;
}

std::optional<Limits> SetUps::limits(int option) {
  std::vector<Seats> owners = owners_under(option);
  return AnySignal(problem_, settings_, *question_, effort_)
      .limits(problem_.options[option], memory_.shares(option), owners);
}

Outcome SetUps::step(Win& win) {
  if (to_add_ > 0) {
    add_more();
    return Outcome::kOpen;
  }
  if (cursor_ < ready_.size() && (round_left_ > 0 || turn_spent_)) return search_next(win);
  next_round();
  return ready_.empty() && !unseen() ? Outcome::kLost : Outcome::kOpen;
}

void SetUps::add_more() {
  if (next_root_ < roots_) add_root();
  if (!partial_.empty() && round_ > 0) resume_partial();
  if (--to_add_ > 0 && unseen() && ready_.size() < kMostReady) return;
  to_add_ = 0;
  const auto fresh_and_cheap = [](const SetUp& s) { return s.cost + 99 * s.dives; };
  if (next_root_ < roots_ && !ready_.empty()) climb(std::ranges::min(ready_, {}, fresh_and_cheap));
  std::ranges::sort(ready_, {},
                    [](const SetUp& s) { return std::tuple(s.cost + 8 * s.dives, s.number); });
  round_left_ = 8 * kTurn << round_;
}

// The best gets the round's full allowance, the second half of it, and so on. Among many signals or
// owners, another is more likely to win soon than the same one searched for longer.
Outcome SetUps::search_next(Win& win) {
  const std::int64_t share = (kTurn << round_) / static_cast<std::int64_t>(cursor_ + 1);
  const int crowd = several_layouts() || !branching_.empty() ? 6 : 1;
  const std::int64_t allowance = std::max(kTurn, share) / crowd, before = effort_.nodes();
  SetUp& set_up = ready_[cursor_];
  const Outcome outcome = dive(set_up, std::max(kTurn, allowance / 8), win);
  round_left_ -= effort_.nodes() - before;
  turn_spent_ += effort_.nodes() - before;
  set_up.lost = outcome == Outcome::kLost;
  if (set_up.lost || turn_spent_ >= allowance) ++cursor_, turn_spent_ = 0;
  return set_up.lost ? Outcome::kOpen : outcome;
}

void SetUps::next_round() {
  std::erase_if(ready_, [](const SetUp& set_up) { return set_up.lost; });
  round_ = std::min(round_ + 1, kLastRound);
  cursor_ = 0;
  // The first round has the plainest set-up alone: no hand-over, and the tokens as they lie.
  to_add_ = round_ ? std::int64_t{branching_.empty() ? 8 : 2} << round_ : 1;
}

void SetUps::add_root() {
  const std::uint64_t number = next_root_++, options = options_.size();
  const int option = options_[number % options];
  SetUp set_up{option, number / options * stride_ % layouts_, owners_under(option)};
  effort_.spend(Stage::kSetUps, 1);
  const auto layout = make_layout(problem_, *question_, set_up.layout);
  if (layout && promising(set_up, *layout)) complete(std::move(set_up), *layout);
}

// Gives each seat in turn the card to pass with which the opening looks best. The set-up still
// comes up in its own time, so this changes only the order.
void SetUps::climb(SetUp best) {
  const std::uint64_t first = best.layout;
  std::uint64_t place = question_->steps.size();
  for (Cards cards : question_->passable) {
    const std::uint64_t others = best.layout - best.layout / place % size(cards) * place;
    for (int digit = 0; digit < size(cards); ++digit) {
      SetUp other{best.option, others + digit * place, best.owners};
      if (other.layout == best.layout) continue;
      const auto layout = make_layout(problem_, *question_, other.layout);
      if (layout && promising(other, *layout) && other.cost < best.cost) best = other;
    }
    place *= size(cards);
  }
  best.number = numbers_++;
  if (best.layout != first) ready_.push_back(std::move(best));
}

void SetUps::resume_partial() {
  std::ranges::pop_heap(partial_, more_detours);
  SetUp set_up = std::move(partial_.back());
  partial_.pop_back();
  const Layout layout = *make_layout(problem_, *question_, set_up.layout);
  complete(std::move(set_up), layout);
}

// Gives out the open duties, the one with the clearest favourite first. The other seats that
// could take each duty are kept for later.
void SetUps::complete(SetUp set_up, const Layout& layout) {
  while (true) {
    std::vector<SetUp> clearest;
    int widest_gap = -1;
    for (int duty : branching_) {
      if (single(set_up.owners[duty])) continue;
      std::vector<SetUp> choices;
      for (int seat : each(set_up.owners[duty])) {
        SetUp choice = set_up;
        choice.owners[duty] = 1u << seat;
        if (promising(choice, layout))
          choices.push_back(std::move(choice));
        else
          set_up.owners[duty] &= ~(1u << seat);
      }
      if (choices.empty()) return;
      std::ranges::stable_sort(choices, {}, &SetUp::cost);
      const int gap = choices.size() == 1 ? kNever : choices[1].cost - choices[0].cost;
      if (gap > widest_gap) std::tie(widest_gap, clearest) = std::pair(gap, std::move(choices));
      if (gap == kNever) break;
    }
    if (clearest.empty()) break;
    for (SetUp& other : std::span(clearest).subspan(1)) {
      other.detours += 1 + other.cost - clearest[0].cost;
      other.number = numbers_++;
      partial_.push_back(std::move(other));
      std::ranges::push_heap(partial_, more_detours);
    }
    set_up = std::move(clearest[0]);
  }
  set_up.number = numbers_++;
  ready_.push_back(std::move(set_up));
}

bool SetUps::promising(SetUp& set_up, const Layout& layout) {
  effort_.spend(Stage::kSetUps, Effort::kSetUp);
  if (!memory_.shares(set_up.option).narrow(set_up.owners)) return false;
  set_up.cost = opening_cost(set_up, layout);
  return set_up.cost < kNever;
}

int SetUps::opening_cost(const SetUp& set_up, const Layout& layout) {
  Compiled& compiled = memory_.compile(set_up.option, layout, set_up.owners);
  counting_ |= compiled.goals.counting();
  if (!compiled.cost) {
    Position position = opening(compiled.goals);
    const Outcome outcome = judge(compiled.goals, position);
    if (outcome != Outcome::kOpen) return outcome == Outcome::kWon ? 0 : kNever;
    Estimate estimate;
    compiled.cost = compiled.bounds.may_be_won(position, kExact, estimate) ? estimate.cost : kNever;
    effort_.spend(Stage::kSetUps, Effort::kOrderStep * compiled.bounds.steps());
  }
  return *compiled.cost;
}

// A bad first trick can hide a win for a long time, so the search starts again now and then. The
// table keeps what was refuted, and the dives grow, so that a refutation still ends.
Outcome SetUps::dive(SetUp& set_up, std::int64_t nodes, Win& win) {
  const Layout layout = *make_layout(problem_, *question_, set_up.layout);
  Compiled& compiled = memory_.compile(set_up.option, layout, set_up.owners);
  compiled.searched = true;
  const std::uint64_t tag = memory_.tag(compiled.identity);
  Search search(compiled.bounds, question_->played, tag, memory_.table, levels_, effort_);
  effort_.spend(Stage::kSetUps, Effort::kSetUp);
  ShortDives first = compiled.goals.counting() ? kForCounts : kForTasks;
  if (settings_.first == First::kEasierGames) first.count = 0;
  const int dives = set_up.dives++, guided = dives - first.count;
  // The first of either kind keeps to the best-looking order.
  const std::uint64_t seed = dives && guided ? mix(dives) : 0;
  if ((guided >= kGuidedDives || !first.count) && search.loosely_lost(nodes, seed))
    return Outcome::kLost;
  const Outcome outcome =
      guided < 0 ? search.run(first.nodes, seed, false) : search.run(nodes, seed, true);
  if (outcome != Outcome::kWon) return outcome;
  win.option = problem_.options[set_up.option].number;
  win.step = layout.step;
  win.passed.assign(layout.passed.begin(), layout.passed.begin() + std::ssize(question_->passable));
  win.drawn.assign(layout.drawn.begin(), layout.drawn.begin() + std::ssize(question_->drawable));
  search.write_line(win);
  return outcome;
}

}  // namespace crew
