// What a solver keeps from question to question. Nothing here depends on the cards played.
#pragma once

#include <map>

#include "bounds/bounds.hpp"
#include "search/table.hpp"

namespace crew {

// All that tells one set-up of a problem from another. Its number in a question does not.
struct Identity {
  int option, step;
  BySeat<int> passed, drawn;
  std::vector<Seats> owners;

  auto tied() const { return std::tie(option, step, passed, drawn, owners); }
  bool operator==(const Identity&) const = default;
  bool operator<(const Identity& other) const { return tied() < other.tied(); }
};

// A set-up with its goals as masks, and the caches that its searches fill.
struct Compiled {
  Compiled(const Problem& problem, Settings settings, const Shares& shares, Identity identity,
           const Layout& layout);
  Compiled(const Compiled&) = delete;  // the members refer to each other

  const Identity identity;
  const Layout layout;
  const Goals goals;
  Bounds bounds;
  std::optional<int> cost;  // of the opening, once it is weighed
  bool searched = false;
};

class Memory {
 public:
  Memory(const Problem& problem, Settings settings);

  // The result lasts until the next call.
  Compiled& compile(int option, const Layout& layout, const std::vector<Seats>& owners);
  const Shares& shares(int option) const { return shares_[option]; }

  // The set-up's mark in the table. No other has it until the table is emptied, as this may do.
  std::uint64_t tag(const Identity& identity);

  Table table;

 private:
  const Problem& problem_;
  const Settings settings_;
  std::vector<Shares> shares_;                       // by option
  std::vector<std::unique_ptr<Compiled>> compiled_;  // the one last used is last
  std::map<Identity, std::uint64_t> tags_;
};

}  // namespace crew
