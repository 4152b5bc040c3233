#include "problem/layout.hpp"

#include <algorithm>

namespace crew {
namespace {

int draw_choices(const Problem& problem, const Question& question, int seat) {
  return std::min(size(question.drawable[seat]), size(problem.held[seat]));
}

}  // namespace

void pass_round(Hands& hands, int seats, const BySeat<int>& cards, int step) {
  const auto columns = hands.columns;
  for (int seat = 0; seat < seats; ++seat) {
    const int leaving = cards[seat], arriving = cards[(seat - step + seats) % seats];
    hands.held[seat] ^= bit(leaving) | bit(arriving);
    for (int i = 0; i < hands.column_count; ++i) {
      if (columns[i].top == leaving) hands.columns[i].top = arriving;
      if (columns[i].under == leaving) hands.columns[i].under = arriving;
    }
  }
}

std::uint64_t count_layouts(const Problem& problem, const Question& question) {
  std::uint64_t count = std::max<std::size_t>(1, question.steps.size());
  for (Cards cards : question.passable) count *= size(cards);
  if (!question.drawable.empty())
    for (int seat = 0; seat < problem.seats; ++seat) count *= draw_choices(problem, question, seat);
  return count;
}

std::optional<Layout> make_layout(const Problem& problem, const Question& question,
                                  std::uint64_t number) {
  const auto digit = [&](std::uint64_t base) {
    const std::uint64_t value = number % base;
    number /= base;
    return value;
  };
  Layout layout;
  layout.first.held = problem.held;
  for (Column column : problem.columns) layout.first.columns[layout.first.column_count++] = column;
  if (!question.steps.empty()) {
    layout.step = question.steps[digit(question.steps.size())];
    for (int seat = 0; seat < problem.seats; ++seat)
      layout.passed[seat] = nth(question.passable[seat], digit(size(question.passable[seat])));
    pass_round(layout.first, problem.seats, layout.passed, layout.step);
  }
  layout.later = layout.first;
  if (!question.drawable.empty()) {
    for (int seat = 0; seat < problem.seats; ++seat) {
      const Cards cards = layout.first.held[seat] & question.drawable[seat];
      layout.drawn[seat] = nth(cards, digit(draw_choices(problem, question, seat)));
      if (layout.drawn[seat] < 0) return std::nullopt;
      layout.drawn_cards |= bit(layout.drawn[seat]);
    }
    pass_round(layout.later, problem.seats, layout.drawn, 1);
  }
  return layout;
}

}  // namespace crew
