#include "search/memory.hpp"

#include <algorithm>

namespace crew {
namespace {

constexpr std::size_t kMostCompiled = 16;   // up to 50 kB each
constexpr std::size_t kMostTags = 1 << 15;  // about 200 bytes each

}  // namespace

Compiled::Compiled(const Problem& problem, Settings settings, const Shares& shares, Identity which,
                   const Layout& cards)
    : identity(std::move(which)),
      layout(cards),
      goals(problem, settings, problem.options[identity.option], shares, identity.owners, layout),
      bounds(goals, layout) {}

Memory::Memory(const Problem& problem, Settings settings) : problem_(problem), settings_(settings) {
  shares_.reserve(problem.options.size());
  for (const Option& option : problem.options) shares_.emplace_back(option, problem.seats);
}

Compiled& Memory::compile(int option, const Layout& layout, const std::vector<Seats>& owners) {
  Identity identity{option, layout.step, layout.passed, layout.drawn, owners};
  const auto kept = std::ranges::find_if(
      compiled_, [&](const auto& compiled) { return compiled->identity == identity; });
  if (kept != compiled_.end()) {
    std::rotate(kept, kept + 1, compiled_.end());
    return *compiled_.back();
  }
  // Most set-ups are weighed and never searched. They must not push the others out.
  if (!compiled_.empty() && !compiled_.back()->searched) compiled_.pop_back();
  if (compiled_.size() == kMostCompiled) compiled_.erase(compiled_.begin());
  return *compiled_.emplace_back(std::make_unique<Compiled>(problem_, settings_, shares_[option],
                                                            std::move(identity), layout));
}

std::uint64_t Memory::tag(const Identity& identity) {
  if (tags_.size() == kMostTags && !tags_.contains(identity)) {
    table = Table();
    tags_.clear();
  }
  return tags_.try_emplace(identity, tags_.size()).first->second;
}

}  // namespace crew
