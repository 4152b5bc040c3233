#include "set_ups.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace crew {
namespace {

constexpr std::int64_t kShortest = 3000;     // nodes: about one dive to the last trick
constexpr std::size_t kMostReady = 100'000;  // bounds the memory
constexpr int kLastRound = 36;

const auto more_detours = [](const auto& a, const auto& b) {
  return std::tie(a.detours, a.number) > std::tie(b.detours, b.number);
};

}  // namespace

SetUps::SetUps(const Problem& problem, Settings settings)
    : problem_(problem),
      settings_(settings),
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
  memory_.next_question(std::exchange(numbers_, 0));
  question_ = &question;
  layouts_ = count_layouts(problem_, question);
  roots_ = layouts_ * problem_.options.size();
  next_root_ = 0;
  partial_.clear();
  ready_.clear();
  round_ = -1;
  to_add_ = round_ends_ = effort_.nodes = 0;
  cursor_ = 0;
  stride_ = 1;
  // A stride with no factor in common visits every layout once, and varies every card early on.
  if (layouts_ > 2)
    for (stride_ = layouts_ * 618 / 1000; std::gcd(stride_, layouts_) != 1;) ++stride_;
}

Outcome SetUps::run(std::int64_t nodes, const std::function<bool()>& stop) {
  effort_.allow(nodes, stop);
  while (!effort_.spent()) {
    if (to_add_ > 0) {
      if (next_root_ < roots_) add_root();
      if (!partial_.empty() && round_ > 0) resume_partial();
      if (--to_add_ == 0 || !unseen() || ready_.size() >= kMostReady) {
        to_add_ = 0;
        std::ranges::sort(ready_, {}, [](const SetUp& s) {
          return std::tuple(s.cost + 8 * s.searches, s.number);
        });
        round_ends_ = effort_.nodes + (8 * kShortest << round_);
      }
    } else if (cursor_ < ready_.size() && effort_.nodes < round_ends_) {
      // The best gets the round's full allowance, the second half of it, and so on.
      const std::int64_t allowance = (kShortest << round_) / static_cast<std::int64_t>(cursor_ + 1);
      SetUp& set_up = ready_[cursor_++];
      const Outcome outcome = search(set_up, std::max(kShortest, allowance));
      if (outcome == Outcome::kWon) return outcome;
      set_up.lost = outcome == Outcome::kLost;
    } else {
      next_round();
      if (ready_.empty() && !unseen()) return Outcome::kLost;
    }
  }
  return Outcome::kOpen;
}

void SetUps::next_round() {
  std::erase_if(ready_, [](const SetUp& set_up) { return set_up.lost; });
  round_ = std::min(round_ + 1, kLastRound);
  cursor_ = 0;
  // The first round has the plainest set-up alone: no hand-over, and the tokens as they lie.
  to_add_ = round_ ? std::int64_t{branching_.empty() ? 16 : 2} << round_ : 1;
}

void SetUps::add_root() {
  const std::uint64_t number = next_root_++, options = problem_.options.size();
  const int option = static_cast<int>(number % options);
  SetUp set_up{option, number / options * stride_ % layouts_, problem_.options[option].owners};
  for (std::size_t duty = 0; duty < able_.size(); ++duty)
    set_up.owners[duty] &=
        able_[duty] & (question_->owners.empty() ? ~0u : question_->owners[duty]);
  ++effort_.nodes;
  const auto layout = make_layout(problem_, *question_, set_up.layout);
  if (layout && promising(set_up, *layout)) complete(std::move(set_up), *layout);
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
  effort_.nodes += 20;
  if (!memory_.shares(set_up.option).narrow(set_up.owners)) return false;
  Compiled& compiled = memory_.compile(set_up.option, layout, set_up.owners);
  if (!compiled.cost) {
    Position position = opening(compiled.goals);
    const Outcome outcome = judge(compiled.goals, position);
    if (outcome != Outcome::kOpen) return outcome == Outcome::kWon;
    Estimate estimate;
    compiled.cost = compiled.real.may_be_won(position, estimate) ? estimate.cost : kNever;
  }
  set_up.cost = *compiled.cost;
  return set_up.cost < kNever;
}

bool SetUps::loosely_lost(SetUp& set_up, Compiled& compiled, std::uint64_t tag,
                          std::int64_t nodes) {
  if (!settings_.uses(Rule::kLooseGame) || set_up.loosely_won || !compiled.goals.noticed())
    return false;
  if (!compiled.loose)
    compiled.loose = std::make_unique<Bounds>(compiled.goals, compiled.layout, true);
  Search search(*compiled.loose, question_->played, tag, memory_.table, levels_, effort_);
  const Outcome outcome = search.run(nodes, mix(set_up.searches));
  set_up.loosely_won = outcome == Outcome::kWon;
  return outcome == Outcome::kLost;
}

Outcome SetUps::search(SetUp& set_up, std::int64_t nodes) {
  const Layout layout = *make_layout(problem_, *question_, set_up.layout);
  Compiled& compiled = memory_.compile(set_up.option, layout, set_up.owners);
  compiled.searched = true;
  const std::uint64_t tag = memory_.tag(compiled.identity, set_up.number);
  Search search(compiled.real, question_->played, tag, memory_.table, levels_, effort_);
  effort_.nodes += 50;
  // A bad first trick can hide a win for a long time, so start again now and then. The table
  // keeps what was refuted, and the dives grow, so that a refutation still ends.
  const std::int64_t ends = effort_.nodes + nodes;
  const std::int64_t dive = std::max(kShortest, nodes / 8);
  Outcome outcome = Outcome::kOpen;
  while (outcome == Outcome::kOpen && effort_.nodes < ends && !effort_.spent()) {
    const int searches = set_up.searches++;
    if ((searches || settings_.loose_first) && loosely_lost(set_up, compiled, tag, 4 * dive))
      return Outcome::kLost;
    outcome = search.run(dive, searches ? mix(searches) : 0);
  }
  if (outcome != Outcome::kWon) return outcome;
  win_.option = set_up.option;
  win_.step = layout.step;
  win_.passed.assign(layout.passed.begin(),
                     layout.passed.begin() + std::ssize(question_->passable));
  win_.drawn.assign(layout.drawn.begin(), layout.drawn.begin() + std::ssize(question_->drawable));
  search.write_line(win_);
  return outcome;
}

}  // namespace crew
