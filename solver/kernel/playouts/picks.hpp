// The sharing out of the duties. In turn, a seat takes one or passes for good, in any way that
// leaves a legal allocation.
#pragma once

#include "playouts/aims.hpp"
#include "playouts/choice.hpp"

namespace crew {

class Picks {
 public:
  // `goals` have every owner open.
  Picks(const Goals& goals, std::span<const Shares> shares);

  // The alternatives of a seat that holds `hand`; none if it can take nothing.
  void see(const std::vector<Seats>& owners, int seat, Cards hand, Choice& choice);
  static void make(std::vector<Seats>& owners, int seat, int duty);

 private:
  bool possible(const std::vector<Seats>& owners, int seat, int duty);
  void see_musts(Cards must, Cards hand, Cards own, Cards others, Cards open, Cues& cues) const;
  void see_needs(const std::vector<Seats>& owners, int seat, int duty, Cards hand,
                 Cues& cues) const;

  const Goals& goals_;
  const std::span<const Shares> shares_;  // by option
  std::vector<BySeat<Aims>> aims_;        // by duty: what it would ask, with each owner
  std::vector<Seats> trial_;
};

}  // namespace crew
