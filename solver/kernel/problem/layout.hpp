// Where every card lies, once the distress signal and mission 12's draw are chosen.
#pragma once

#include <optional>

#include "problem/problem.hpp"

namespace crew {

struct Hands {
  BySeat<Cards> held{};
  std::array<Column, kMaxColumns> columns{};
  int column_count = 0;

  Cards face_down(Cards unplayed) const {
    Cards cards = 0;
    for (int i = 0; i < column_count; ++i)
      cards |= (unplayed >> columns[i].top & 1) << columns[i].under;
    return cards;
  }
};

// Each seat passes its card `step` seats on. In JARVIS's columns, the card that arrives takes the
// place of the one that leaves.
void pass_round(Hands& hands, int seats, const BySeat<int>& cards, int step);

struct Layout {
  Hands first, later;  // in trick 1, and after the draw
  int step = 0;
  BySeat<int> passed{}, drawn{};  // all 0 without a signal, or a draw
  Cards drawn_cards = 0;

  const Hands& at(int trick) const { return trick ? later : first; }
};

// Layouts are numbered from 0. Some numbers name none, because a draw needs a card that is not
// there.
std::uint64_t count_layouts(const Problem& problem, const Question& question);
std::optional<Layout> make_layout(const Problem& problem, const Question& question,
                                  std::uint64_t number);

}  // namespace crew
