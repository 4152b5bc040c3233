#include "problem/problem.hpp"

#include <algorithm>
#include <numeric>

#include "problem/reader.hpp"

namespace crew {
namespace {

constexpr int kMaxWays = 64;     // the ways still alive are the bits of a word
constexpr int kMaxDuties = 255;  // Shares counts them in bytes
constexpr int kMostSplit = 64;   // options that split_ways() makes

class ProblemReader : Reader {
 public:
  ProblemReader(Words words, Problem& problem) : Reader(words), problem_(problem) {}

  Error read() {
    hands();
    columns();
    list(problem_.duties, [&] { return goal(true); });
    require(std::ssize(problem_.duties) <= kMaxDuties, "there are more than 255 duties");
    list(problem_.goals, [&] { return goal(false); });
    list(problem_.options, [&] { return option(); });
    for (int number = 0; Option& option : problem_.options) option.number = number++;
    return finish();
  }

 private:
  int seat(int least = 0) { return range(least, problem_.seats - 1, "no such seat"); }
  Seats seated() { return seats() & static_cast<Seats>(below(problem_.seats)); }

  void hands() {
    problem_.seats = range(3, kMaxSeats, "a deal has 3 to 5 hands");
    int shortest = kMaxTricks;
    for (Cards& hand : std::span(problem_.held).first(problem_.seats)) {
      hand = cards();
      require(!(hand & problem_.deck), "a card is in two hands");
      problem_.deck |= hand;
      shortest = std::min(shortest, size(hand));
    }
    problem_.leader = seat();
    problem_.tricks = range(1, shortest, "the hands do not last for that many tricks");
  }

  void columns() {
    Cards all = 0;
    list(problem_.columns, [&] {
      const Column column{card(), card()};
      all |= bit(column.top) | bit(column.under);
      return column;
    });
    require(std::ssize(problem_.columns) <= kMaxColumns, "there are more than 7 columns");
    require(size(all) == 2 * std::ssize(problem_.columns), "a card is twice in the columns");
    require(std::ranges::any_of(problem_.held, [&](Cards hand) { return !(all & ~hand); }),
            "the columns are not from one hand");
  }

  Option option() {
    Option option;
    list(option.owners, [&] { return seated(); });
    require(option.owners.size() == problem_.duties.size(), "an option needs owners for each duty");
    list(option.shares, [&] {
      std::vector<int> share;
      list(share, [&] { return range(0, kMaxDuties, "a share is out of range"); });
      require(std::ssize(share) == problem_.seats &&
                  std::reduce(share.begin(), share.end()) == std::ssize(problem_.duties),
              "a share must divide all the duties among all the seats");
      return share;
    });
    list(option.goals, [&] { return goal(false); });
    return option;
  }

  Goal goal(bool owned) {
    Goal ways;
    list(ways, [&] {
      Way way{seat(owned ? 0 : -1), {}};
      list(way.objectives, [&] { return objective(); });
      return way;
    });
    require(std::ssize(ways) <= kMaxWays, "a goal has more than 64 ways");
    // The trick generator enforces these, and it cannot do so for one way out of several.
    for (const Way& way : ways)
      for (const Objective& objective : way.objectives)
        if (objective.kind == Objective::kOrder || objective.kind == Objective::kPlace)
          require((owned ? std::ranges::count(ways, way.seat, &Way::seat) : std::ssize(ways)) == 1,
                  "an order or a place stands in one of several ways");
    return ways;
  }

  Objective objective() {
    Objective objective;
    switch (objective.kind = static_cast<Objective::Kind>(number())) {
      case Objective::kBetween:
        objective.count = count();
        objective.low = number();
        objective.high = number();
        return objective;
      case Objective::kCompare:
        objective.count = count();
        objective.less = count();
        objective.low = number();
        objective.always = flag();
        return objective;
      case Objective::kOrder:
        objective.first = cards();
        objective.then = cards();
        objective.strict = flag();
        require(!(objective.first & ~problem_.deck), "an order waits for a card that is not dealt");
        return objective;
      case Objective::kPlace:
        objective.first = cards();
        objective.then = cards() & problem_.deck;
        objective.low = number();
        require(single(objective.first) && objective.first & objective.then,
                "a place is for one of the dealt cards that it counts");
        return objective;
    }
    require(false, "unknown kind of objective");
    return {};
  }

  Count count() {
    Count count;
    switch (count.kind = static_cast<Count::Kind>(number())) {
      case Count::kCaptured:
        count.winners = 1u << seat();
        count.cards = cards() & problem_.deck;  // the search takes a missing card for a played one
        return count;
      case Count::kTricks:
        count.winners = seated();
        count.among = tricks();
        count.leaders = seated();
        count.filter = filter();
        return count;
    }
    require(false, "unknown kind of count");
    return {};
  }

  int filter() {
    Filter f;
    for (Cards* set : {&f.winning, &f.led, &f.closing, &f.beaten, &f.only}) *set = cards();
    sets(f.contains);
    sets(f.level);
    f.least_sum = number();
    f.most_sum = number();
    f.until = cards();
    if (f == Filter{}) return -1;
    auto& filters = problem_.filters;
    const int index = static_cast<int>(std::ranges::find(filters, f) - filters.begin());
    if (index == std::ssize(filters)) filters.push_back(std::move(f));
    return index;
  }

  Problem& problem_;
};

}  // namespace

Error read_problem(Words words, Problem& problem) { return ProblemReader(words, problem).read(); }

void name_sets(const Problem& problem, const Objective& objective, std::vector<Cards>& sets) {
  // A count of every card notices a thrown one too, so it names two sets that cover the deck.
  const auto counted = [&](Cards cards) {
    sets.insert(sets.end(), {cards & kRockets, cards & ~kRockets});
  };
  const auto name = [&](const Count& count) {
    counted(count.cards);
    if (count.filter < 0) return;
    const Filter& f = problem.filters[count.filter];
    sets.insert(sets.end(), {f.winning, f.led, f.closing, f.beaten, f.only, f.until});
    sets.insert(sets.end(), f.contains.begin(), f.contains.end());
    sets.insert(sets.end(), f.level.begin(), f.level.end());
    if (std::ranges::count(f.level, kAllCards)) counted(kAllCards);
    if (f.adds_ranks())
      for (int card = 0; card < kCards; ++card) sets.push_back(bit(card));
  };
  switch (objective.kind) {
    case Objective::kCompare:
      name(objective.less);
      [[fallthrough]];
    case Objective::kBetween:
      return name(objective.count);
    case Objective::kOrder:
    case Objective::kPlace:
      sets.insert(sets.end(), {objective.first, objective.then});
      return;
  }
  unknown_kind();
}

void split_ways(Problem& problem) {
  const auto names_cards = [&](const Way& way) {
    return !std::ranges::all_of(way.objectives, [&](auto& o) { return plain_tricks(problem, o); });
  };
  for (std::size_t duty = 0; duty < problem.duties.size(); ++duty) {
    const Goal& ways = problem.duties[duty];
    BySeat<int> counts{};
    for (const Way& way : ways) ++counts[way.seat];
    const int most = std::ranges::max(counts);
    if (most < 2 || std::ranges::none_of(ways, names_cards)) continue;
    if (std::ssize(problem.options) * most > kMostSplit) return;
    std::vector<Option> options;
    for (const Option& option : problem.options)
      for (int way = 0; way < most; ++way) {
        Option& split = options.emplace_back(option);
        split.ways.resize(problem.duties.size(), -1);
        split.ways[duty] = way;
      }
    problem.options = std::move(options);
  }
}

Error read_question(Words words, const Problem& problem, Question& question) {
  Reader in(words);
  Cards unplayed = problem.deck;
  in.list(question.played, [&] {
    const int card = in.card();
    in.require(has(unplayed, card), "a card played is not dealt, or is played twice");
    unplayed &= ~bit(card);
    return card;
  });
  in.require(std::ssize(question.played) <= problem.seats * problem.tricks,
             "cards are played after the last trick");

  in.list(question.steps, [&] { return in.number(); });
  const auto steps = [&](int step) { return std::ranges::count(question.steps, step) > 0; };
  in.require(steps(1) + steps(-1) == std::ssize(question.steps), "a signal goes left or right");
  in.sets(question.passable);
  const bool complete =
      std::ssize(question.passable) == (question.steps.empty() ? 0 : problem.seats);
  in.require(complete, "a signal needs a direction, and cards for each seat");
  for (int seat = 0; complete && seat < std::ssize(question.passable); ++seat)
    in.require(!(question.passable[seat] & ~problem.held[seat]), "a seat passes another's card");

  in.sets(question.drawable);
  in.require(question.drawable.empty() || std::ssize(question.drawable) == problem.seats,
             "a draw needs cards for each seat");
  in.list(question.owners, [&] { return in.seats(); });
  in.require(question.owners.empty() || question.owners.size() == problem.duties.size(),
             "a question needs owners for each duty, or for none");
  return in.finish();
}

}  // namespace crew
