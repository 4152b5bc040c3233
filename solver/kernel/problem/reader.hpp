// Reads the numbers of the flat format.
#pragma once

#include "crew/kernel.hpp"
#include "problem/cards.hpp"

namespace crew {

constexpr int kMaxNumber = 999;

// Keeps the first error. From then on it gives the least value allowed, so that lists come out
// empty and its callers need not stop.
class Reader {
 public:
  explicit Reader(Words words) : words_(words) {
    range(kFormatVersion, kFormatVersion, "the kernel reads another version of the format");
  }

  void require(bool holds, Error otherwise) {
    if (!holds && !error_) error_ = otherwise;
  }

  Error finish() {
    require(words_.empty(), "there are numbers after the end");
    return error_;
  }

  template <class T = int>
  T range(std::int64_t least, std::int64_t most, Error otherwise) {
    require(!words_.empty(), "the numbers end too soon");
    if (error_) return static_cast<T>(least);
    const std::int64_t word = words_.front();
    words_ = words_.subspan(1);
    require(least <= word && word <= most, otherwise);
    return static_cast<T>(error_ ? least : word);
  }

  int number() { return range(-kMaxNumber, kMaxNumber, "a number is out of range"); }
  bool flag() { return range(0, 1, "a flag is neither 0 nor 1"); }
  int card() { return range(0, kCards - 1, "no such card"); }
  Cards cards() { return range<Cards>(0, kAllCards, "no such set of cards"); }
  Seats seats() { return range<Seats>(0, below(kMaxSeats), "no such set of seats"); }
  TrickSet tricks() { return range<TrickSet>(0, below(kMaxTricks), "no such set of tricks"); }

  template <class T, class Read>
  void list(std::vector<T>& items, Read read) {
    const auto count = range<std::size_t>(0, std::ssize(words_), "a list is longer than the rest");
    items.clear();
    items.reserve(count);
    while (items.size() < count && !error_) items.push_back(read());
  }

  void sets(std::vector<Cards>& items) {
    list(items, [&] { return cards(); });
  }

 private:
  Words words_;
  Error error_ = nullptr;
};

}  // namespace crew
