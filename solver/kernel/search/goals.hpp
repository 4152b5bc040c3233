// The goals of one set-up, sorted by how cheaply they can be checked.
#pragma once

#include "problem/layout.hpp"
#include "search/shares.hpp"

namespace crew {

// The card of a duty that asks only "win this card", or -1. The owner of such a duty is left open
// until somebody wins the card, since it can be nobody else: one search covers every draft.
int task_card(const Goal& duty);
// Whether the duty asks nothing of its owner.
bool idle(const Goal& duty);

struct Goals {
  Goals(const Problem& problem, Settings settings, const Option& option, const Shares& shares,
        const std::vector<Seats>& owners, const Layout& layout);

  const Problem& problem;
  const Settings settings;
  const Shares& shares;
  const std::vector<Seats>& owners;  // by duty
  std::vector<int> open_cards;       // by duty: its card, if its owner is open and counted; or -1
  Cards open = 0;                    // all of those cards

  Cards tasks = 0;  // the duties' cards, if each duty is to win a card of its own

  Cards needed = 0;        // must be played
  BySeat<Cards> barred{};  // may not be in a trick that the seat wins
  Cards guarded = 0;       // barred for some seat

  Cards early = 0, late = 0;  // cards that some other must wait for, and cards that must wait
  std::array<Cards, kCards> before{}, strictly_before{}, after{};

  std::vector<const Objective*> places;
  std::vector<const Objective*> counts;          // each must hold
  std::vector<std::vector<const Way*>> choices;  // one way of each must hold
  std::vector<int> filters;                      // those that the counts and choices use

  // So many of the counts and choices, at the front, ask only who wins which trick.
  std::size_t plain_counts = 0, plain_choices = 0;
  std::vector<const Objective*> rocket_counts;  // those that a rocket can add to by itself

  // The counts of captured cards once more, by set.
  struct Counted {
    Cards cards;
    BySeat<int> low, high;
  };
  struct Rivalry {
    std::size_t more, less;  // into `counted`
    int ahead, behind, margin;
  };
  static constexpr std::size_t kMostCounted = 8;  // the bounds ignore any more
  std::vector<Counted> counted;
  std::vector<Rivalry> rivalries;

  BySeat<Cards> no_lead{};
  Seats shy_leaders = 0;  // those who may not lead some card

  // If there is such a set: a trick with none of these cards matters to no goal, nor does who
  // leads.
  std::optional<Cards> noticed() const;
  bool counting() const { return !counts.empty() || !choices.empty(); }
  // Sets such that cards which none of them tells apart are alike to every goal.
  std::vector<Cards> named_sets() const;

 private:
  void add(std::vector<const Way*> ways);
  void add(const Objective& objective);
  void sort_counts();
  void note_count(const Objective& objective);
  std::size_t counted_set(Cards cards);
  void note_filters(const Objective& objective);
  void give(Cards cards, Seats seats);
  void close_order(const Hands& hands);
};

}  // namespace crew
