// Sets of cards, seats and tricks as bits.
//
//   bit   0 .. 8    9 .. 17   18 .. 26   27 .. 35   36 .. 39
//   card  P1 .. P9  B1 .. B9  G1 .. G9   Y1 .. Y9   R1 .. R4
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace crew {

using Cards = std::uint64_t;
using Seats = unsigned;
using TrickSet = unsigned;

constexpr int kCards = 40, kSuits = 5, kRocket = 4, kMaxSeats = 5, kMaxTricks = 13;
constexpr Cards kAllCards = (Cards{1} << kCards) - 1;

template <class T>
using BySeat = std::array<T, kMaxSeats>;

constexpr Cards bit(int card) { return Cards{1} << card; }
constexpr Cards below(int card) { return bit(card) - 1; }
constexpr int suit_of(int card) { return card / 9; }
constexpr int rank_of(int card) { return card % 9 + 1; }
constexpr Cards suit_cards(int suit) { return Cards{0x1FF} << 9 * suit & kAllCards; }
constexpr Cards kRockets = suit_cards(kRocket);
constexpr Cards rank_cards(int rank) { return Cards{0x1008040201} << (rank - 1) & kAllCards; }
// Bit 0 is for rank 1.
constexpr unsigned ranks_of(Cards cards) {
  return (cards | cards >> 9 | cards >> 18 | cards >> 27 | cards >> 36) & 0x1FF;
}

constexpr int size(Cards set) { return std::popcount(set); }
constexpr int lowest(Cards set) { return std::countr_zero(set); }
constexpr int highest(Cards set) { return 63 - std::countl_zero(set); }
constexpr bool single(Cards set) { return std::has_single_bit(set); }
constexpr bool has(Cards set, int member) { return set >> member & 1; }

// Member number `n`, from 0; or -1.
constexpr int nth(Cards set, std::uint64_t n) {
  for (; n && set; --n) set &= set - 1;
  return set ? lowest(set) : -1;
}

// The members of a set, lowest first: for (int card : each(hand)).
struct each {
  Cards set;
  constexpr explicit each(Cards members) : set(members) {}
  constexpr each begin() const { return *this; }
  constexpr each end() const { return each(0); }
  constexpr int operator*() const { return lowest(set); }
  constexpr void operator++() { set &= set - 1; }
  constexpr bool operator!=(const each& other) const { return set != other.set; }
};

// SplitMix64's finaliser: one to one, and every input bit reaches every output bit.
constexpr std::uint64_t mix(std::uint64_t x) {
  x += 0x9E3779B97F4A7C15;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

}  // namespace crew
