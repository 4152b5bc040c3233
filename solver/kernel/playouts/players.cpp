#include "playouts/players.hpp"

#include "playouts/sight.hpp"
#include "problem/reader.hpp"

namespace crew {
namespace {

// Each moment of a game has luck of its own, so games that part for a trick still share it.
enum Moment { kPick, kPassing, kShow, kPlay, kDraw, kMoments };
int moment(Moment kind, int round, int seat) {
  return (round * kMaxSeats + seat) * kMoments + kind;
}

// The alternatives whose moves pass the test.
template <class Test>
std::uint64_t among(const Choice& choice, Test test) {
  std::uint64_t found = 0;
  for (std::size_t index = 0; index < std::min<std::size_t>(choice.alternatives.size(), 64);
       ++index)
    found |= std::uint64_t{test(choice.alternatives[index].move)} << index;
  return found;
}

// False if it was no alternative.
bool tell(const Players::Witness& witness, Choice& choice, int move) {
  const std::uint64_t made = among(choice, [&](int each) { return each == move; });
  if (made) witness(choice, made);
  return made;
}

}  // namespace

Error read_scene(Words words, const Problem& problem, Scene& scene) {
  Reader in(words);
  const auto seat = [&] { return in.range(0, problem.seats - 1, "no such seat"); };
  scene.picker = seat();
  scene.drafted = in.flag();
  scene.talk = {in.seats(), in.tricks(), in.number(), in.flag(), in.flag()};
  in.list(scene.shown, [&] { return Scene::Shown{in.number(), seat(), in.card()}; });
  scene.undecided = in.seats();
  return in.finish();
}

Players::Players(const Habits& habits, const Problem& problem, const Question& question,
                 const Scene& scene)
    : habits_(habits),
      problem_(problem),
      question_(question),
      scene_(scene),
      open_(problem.duties.size()) {
  for (const Option& option : problem.options) {
    shares_.emplace_back(option, problem.seats);
    for (std::size_t duty = 0; duty < open_.size(); ++duty) open_[duty] |= option.owners[duty];
  }
  stated_ = open_;
  for (std::size_t duty = 0; duty < question.owners.size(); ++duty) {
    const Seats named = question.owners[duty] & below(problem.seats);
    stated_[duty] = single(named) ? named : open_[duty] & named;
  }
}

Picks& Players::picks() {
  if (picks_) return *picks_;
  open_goals_.emplace(problem_, Settings{}, problem_.options[0], shares_[0], open_, Layout{});
  return picks_.emplace(*open_goals_, shares_);
}

void Players::see_picks(const std::vector<Seats>& owners, int seat) {
  const Hands& hands = seating_.hands;
  picks().see(owners, seat, hands.held[seat] & ~hands.face_down(problem_.deck), choice_);
}

// The goals get no layout, since they would then know which card lies under which.
void Players::seat_owners(const std::vector<Seats>& owners) {
  if (goals_ && owners == owners_) return;
  owners_ = owners;
  goals_.emplace(problem_, Settings{}, problem_.options[0], shares_[0], owners_, Layout{});
}

bool Players::share_out() {
  std::vector<Seats> owners = stated_;
  for (int turn = 0, idle = 0; !std::ranges::all_of(owners, single); ++turn) {
    const int seat = (scene_.picker + turn) % problem_.seats;
    see_picks(owners, seat);
    if (choice_.alternatives.empty()) {
      if (++idle == problem_.seats) return false;
      continue;
    }
    idle = 0;
    const auto left = static_cast<int>(std::ranges::count_if(owners, std::not_fn(single)));
    Picks::make(owners, seat, choose(moment(kPick, left, seat), nullptr));
  }
  seat_owners(owners);
  return true;
}

// The owners tell who took what, but not in which order.
void Players::recall_picks(const Witness& witness) {
  std::vector<Seats> owners = open_;
  const auto pending = [&] {
    for (std::size_t duty = 0; duty < owners.size(); ++duty)
      if (single(stated_[duty]) && !single(owners[duty])) return true;
    return false;
  };
  for (int turn = 0, idle = 0; idle < problem_.seats && pending(); ++turn) {
    const int seat = (problem_.leader + turn) % problem_.seats;
    see_picks(owners, seat);
    auto made = among(choice_, [&](int duty) { return duty >= 0 && stated_[duty] == 1u << seat; });
    if (!made) made = among(choice_, [](int duty) { return duty == Choice::kNothing; });
    idle = made ? 0 : idle + 1;
    if (made) Picks::make(owners, seat, choice_.alternatives[witness(choice_, made)].move);
  }
}

bool Players::signal(const Witness& witness) {
  start_.step = question_.steps[0];
  BySeat<int> cards{};
  for (int seat = 0; seat < problem_.seats; ++seat) {
    const Cards named = question_.passable[seat] & start_.hand(seat);
    if (!named || witness) see_passes(start_, seat, choice_);
    if (!named && choice_.alternatives.empty()) return false;
    cards[seat] = named ? lowest(named) : choose(moment(kPassing, 0, seat), &start_);
    if (named && witness) tell(witness, choice_, cards[seat]);
  }
  start_.pass(cards);
  return true;
}

bool Players::replay(const Witness& witness) {
  Attempt& attempt = start_ = Attempt(*goals_, seating_.hands, scene_.talk);
  if (!question_.steps.empty() && !signal(witness)) return false;
  for (std::size_t played = 0; attempt.outcome == Outcome::kOpen; ++played) {
    const bool now = played == question_.played.size();
    for (int turn = 0; turn < problem_.seats && !attempt.turn; ++turn) {
      const int seat = (attempt.position.leader + turn) % problem_.seats;
      int move = Choice::kNothing;
      const bool chose = witness && attempt.showable(seat) && !(now && has(scene_.undecided, seat));
      if (chose) see_shows(attempt, seat, choice_);
      for (const Scene::Shown& shown : scene_.shown)
        if (shown.trick == attempt.position.trick && shown.seat == seat)
          attempt.show(seat, move = shown.card);
      if (chose && !tell(witness, choice_, move)) return false;
    }
    if (now) break;
    const int card = question_.played[played];
    if (!has(attempt.legal(), card)) return false;
    if (witness && !single(attempt.legal())) {
      see_cards(attempt, scratch_, choice_);
      tell(witness, choice_, card);
    }
    play(attempt, card);
  }
  return true;
}

bool Players::recall(const Hands& hands, const Witness& witness) {
  seating_ = {hands};
  if (scene_.drafted) recall_picks(witness);
  if (!shared_out()) return true;
  seat_owners(stated_);
  return replay(witness);
}

void Players::set_up(const Seating& seating, std::uint64_t seed) {
  seating_ = seating, seed_ = seed;
  if (!share_out() || !replay({})) start_ = {}, start_.outcome = Outcome::kLost;
  if (seating.quiet) start_.talk.seats = 0;
}

std::vector<Leaning> Players::leanings(const Hands& hands, Style style) {
  if (!shared_out()) {
    seating_ = {hands};
    see_picks(stated_, scene_.picker);
  } else if (!question_.steps.empty() && !question_.passable[scene_.picker]) {
    seat_owners(stated_);
    start_ = Attempt(*goals_, hands, scene_.talk);
    start_.step = question_.steps[0];
    see_passes(start_, scene_.picker, choice_);
  } else {
    set_up({hands}, 0);
    choice_.alternatives.clear();
    if (start_.outcome != Outcome::kOpen) return {};
    for (int turn = 0; turn < problem_.seats && choice_.alternatives.empty(); ++turn) {
      const int seat = (start_.position.leader + turn) % problem_.seats;
      if (has(scene_.undecided, seat) && start_.showable(seat)) see_shows(start_, seat, choice_);
    }
    if (choice_.alternatives.empty()) see_cards(start_, scratch_, choice_);
  }
  consider(habits_, choice_), rate(habits_, style, choice_), lean(1, choice_);
  std::vector<Leaning> leanings;
  for (const auto& each : choice_.alternatives) leanings.push_back({each.move, each.chance});
  return leanings;
}

bool Players::play_out(std::uint64_t seed, Tallies& tallies) {
  seed_ = seed;
  attempt_ = start_;
  line.clear();
  // The scene's last card counts as a part of the next trick.
  const int next = std::max(0, static_cast<int>(question_.played.size()) - 1) / problem_.seats + 1;
  for (Seats undecided = scene_.undecided;; undecided = ~0u) {
    if (!attempt_.turn && attempt_.position.trick == next)
      ++tallies.next_trick[attempt_.position.leader];
    const Cards legal = attempt_.outcome == Outcome::kOpen ? attempt_.legal() : 0;
    if (!legal) break;
    if (!attempt_.turn) talk(undecided);
    if (!single(legal)) see_cards(attempt_, scratch_, choice_);
    const int turn = moment(kPlay, attempt_.position.trick, attempt_.seat());
    line.push_back(single(legal) ? lowest(legal) : choose(turn, &attempt_));
    play(attempt_, line.back());
  }
  const bool won = attempt_.outcome == Outcome::kWon;
  tallies.tricks += won * attempt_.position.trick;
  for (int duty = 0; duty < std::ssize(tallies.failed) && !won && attempt_.position.trick; ++duty)
    tallies.failed[duty] += failed(duty);
  return won;
}

bool Players::failed(int duty) const {
  const auto broken = [&](const Objective& objective) {
    const bool counts =
        objective.kind == Objective::kBetween || objective.kind == Objective::kCompare;
    return counts && standing(*goals_, attempt_.position, objective).first == Outcome::kLost;
  };
  return std::ranges::all_of(problem_.duties[duty], [&](const Way& way) {
    return !has(owners_[duty], way.seat) || std::ranges::any_of(way.objectives, broken);
  });
}

void Players::talk(Seats undecided) {
  for (int turn = 0; turn < problem_.seats; ++turn) {
    const int seat = (attempt_.position.leader + turn) % problem_.seats;
    if (!has(undecided, seat) || !attempt_.showable(seat)) continue;
    see_shows(attempt_, seat, choice_);
    const int card = choose(moment(kShow, attempt_.position.trick, seat), &attempt_);
    if (card != Choice::kNothing) attempt_.show(seat, card);
  }
}

void Players::play(Attempt& attempt, int card) {
  attempt.play(card);
  const bool due =
      !attempt.turn && attempt.position.trick == 1 && attempt.outcome == Outcome::kOpen;
  if (question_.drawable.empty() || !due) return;
  BySeat<int> drawn{};
  for (int seat = 0; seat < problem_.seats; ++seat) {
    // JARVIS loses a face-down card, whichever those are in this game.
    const Cards named = question_.drawable[seat];
    const Cards able =
        seat != attempt.dummy || single(named) ? named : attempt.hands.face_down(problem_.deck);
    const Cards held = attempt.hands.held[seat] & attempt.unplayed() & able;
    const Cards cards = held & ~attempt.shown ? held & ~attempt.shown : held;
    if (!cards) return void(attempt.outcome = Outcome::kLost);
    drawn[seat] = nth(cards, mix(seed_ + moment(kDraw, 0, seat)) % size(cards));
  }
  attempt.draw(drawn);
}

int Players::choose(int moment, const Attempt* attempt) {
  const auto& alternatives = choice_.alternatives;
  if (alternatives.size() == 1) return alternatives[0].move;
  const auto [style, calm, tense] = seating_.manners[choice_.seat];
  const float heat = choice_.tense ? tense : calm;
  consider(habits_, choice_), rate(habits_, style, choice_), lean(heat, choice_);
  float luck = static_cast<float>(mix(seed_ + moment) >> 40) / (1 << 24);
  int index = 0;
  while (index + 1 < std::ssize(alternatives) && (luck -= alternatives[index].chance) >= 0) ++index;
  if (listener) listener(choice_, index, attempt);
  return alternatives[index].move;
}

}  // namespace crew
