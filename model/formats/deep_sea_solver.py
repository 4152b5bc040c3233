"""The `.crew` files of another solver (lukaspestalozzi/crew-deep-sea-solver on GitHub)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from crew.model.builder import Builder
from crew.model.cards import ALL_CARDS, SUIT, Card, card_set, cards_in
from crew.model.deal import Deal
from crew.model.dealing import difficulty_warning
from crew.model.english import count_of, listing, suggestion
from crew.model.errors import DealError, Place
from crew.model.events import Dealt, Played
from crew.model.formats.checks import ASIDE, CREW_HEADER, excerpt, on_line
from crew.model.formats.home_made_tasks import house_rules, solver_card
from crew.model.missions.editions import DEEP_SEA
from crew.model.missions.logbooks import missions
from crew.model.missions.task_cards import cards_by_id
from crew.model.missions.task_search import card_saying
from crew.model.position import winning_turn
from crew.model.setup import HouseRule, Task

Row: TypeAlias = tuple[int, str | DealError]

_MOST_ROWS = 200
_KEYS = ("players", "title", "mission", "target", "sealed")
_BLOCKS = ("tasks", "played")
# In plain English, each of these ids fits two cards.
_TASK_IDS = {"predict": "predict-open", "more than all others": "majority-of-tricks"}
_TASK_IDS["win P1"] = "win-p1"  # their card in place of win-p3
_NO_LEAD = "rule M12 no-lead pink sub"
_RULE_MISSIONS = {
    "rule M8 balanced 9s": 8,
    _NO_LEAD: 12,
    "rule M20 balanced 1s": 21,
    "rule M23 first winner leads": 23,
    "rule M27 Y5 last": 27,
}
# Our own format may have the title "crew 1" too, but then it has none of these.
_TELLING = r"(?m)^[ \t]*+(players[ \t]*+:[ \t]*+[0-9]|Player[0-9][ \t]*+:[^#\n]*\b(S[1-4]|rest)\b)"


def _rows(text: str) -> Iterator[Row]:
    return ((line, row) for line, row in enumerate(text.split("\n"), 1) if not ASIDE.match(row))


def is_solver_file(text: str) -> bool:
    first = next((row for _, typed in _rows(text) if (row := str(typed).strip())), "")
    return bool(re.fullmatch(CREW_HEADER, first) and re.search(_TELLING, text))


def parse_solver_file(text: str) -> Deal:
    """The one deal in a text that `is_solver_file` accepts."""
    deals = sections(_rows(text))
    first = next(deals)
    if second := next(deals, None):
        with on_line(second[0][0]):
            raise DealError("a second deal starts here; give a file of several to `crew batch`")
    return read_deal(first)


def sections(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """The lines with content of each deal."""
    section: list[Row] = []
    for line, typed in rows:
        row = " ".join(typed.partition("#")[0].split()) if isinstance(typed, str) else typed
        if row == "---":
            yield from filter(None, [section])
            section = []
        elif row and len(section) <= _MOST_ROWS:
            section.append((line, row))
    yield from filter(None, [section])


def read_deal(section: Sequence[Row]) -> Deal:
    """Every error starts with a line number."""
    return _Reader(section).deal()


class _Reader:
    def __init__(self, section: Sequence[Row]) -> None:
        self.top = section[0][0]
        self.header: dict[str, tuple[int, str]] = {}
        self.blocks: dict[str, list[tuple[int, str, str]]] = {}
        self.lines: dict[Place, int] = {}
        for count, (line, row) in enumerate(section):
            with on_line(line):
                if isinstance(row, DealError):
                    raise row
                if count == _MOST_ROWS:
                    raise DealError("there are far too many lines for one deal")
                if not (header := re.fullmatch(CREW_HEADER, row)):
                    self._sort(line, row)
                elif count:
                    raise DealError("a line `---` goes between two deals")
                elif header[1] != "1":
                    raise DealError(f"only `crew 1` can be read, not {excerpt(row)}")
        with on_line(self.header.get("players", (self.top,))[0]):
            if self.header.get("players", (0, ""))[1] not in ("3", "4", "5"):
                raise DealError("the header needs the line `players: N`, where N is 3, 4 or 5")
        self.seats = int(self.header["players"][1])

    def _sort(self, line: int, row: str) -> None:
        key, colon, value = (part.strip() for part in row.partition(":"))
        if not colon:
            raise DealError(f"cannot read {excerpt(row)}; each line is `key: value`")
        if key in _BLOCKS:
            if value or key in self.blocks:
                raise DealError(f"`{key}:` stands once, on a line of its own")
            self.blocks[key] = []
        elif self.blocks:
            if key in _KEYS:
                raise DealError(f"`{key}:` belongs to the header, above `tasks:` and `played:`")
            next(reversed(self.blocks.values())).append((line, key, value))
        elif key not in _KEYS and not re.fullmatch("Player[0-9]+", key):
            hint = suggestion(key, (*_KEYS, *_BLOCKS, "Player1")) or "; a hand is `Player1: P2 S4`"
            raise DealError(f"there is no key {excerpt(key)}{hint}")
        elif key in self.header:
            raise DealError(f"`{key[:40]}:` is already given on line {self.header[key][0]}")
        elif key == "sealed" and value not in ("yes", "no"):
            raise DealError(f"`sealed:` is yes or no, not {excerpt(value)}")
        else:
            self.header[key] = line, value

    def deal(self) -> Deal:
        hands = self._hands()
        captain = next(seat for seat, hand in enumerate(hands) if "R4" in hand)
        tasks, objectives, mission = self._tasks()
        builder = Builder(game="deep-sea", mission=mission, objectives=objectives)
        builder.add(*map(Dealt, hands), *tasks, Played(self._played(captain)))
        try:
            deal = builder.deal()
        except DealError as error:
            places = (error.place, error.place[:1])
            with on_line(next((self.lines[p] for p in places if p in self.lines), self.top)):
                raise
        return deal if mission else self._labelled(deal)

    def _labelled(self, deal: Deal) -> Deal:
        """Their `mission:` is only a label, so it is kept only where ours asks nothing more."""
        label = self.header.get("mission", (0, ""))[1]
        for page in missions(deal.game):
            plain = page.allocation == DEEP_SEA.allocation and not (page.special or page.task_ids)
            if plain and str(page.number) == label:
                numbered = replace(deal, mission=page.number)
                return deal if difficulty_warning(numbered) else numbered
        return deal

    def _seat(self, name: str) -> int:
        names = [f"Player{seat + 1}" for seat in range(self.seats)]
        if name not in names:
            raise DealError(f"{excerpt(name)} is not a player; they are Player1 to {names[-1]}")
        return names.index(name)

    def _hands(self) -> tuple[tuple[Card, ...], ...]:
        hands: dict[int, tuple[Card, ...]] = {}
        taker = None
        for key, (line, value) in self.header.items():
            if key not in _KEYS:
                with on_line(line):
                    seat = self._seat(key)
                    if value == "rest" and taker is not None:
                        raise DealError("only one hand can be the rest")
                    taker = seat if value == "rest" else taker
                    hands[seat] = () if value == "rest" else tuple(map(solver_card, value.split()))
                self.lines["hands", seat] = line
        absent = cards_in(ALL_CARDS & ~card_set(card for hand in hands.values() for card in hand))
        with on_line(self.header["players"][0]):
            if lacking := [f"Player{s + 1}" for s in range(self.seats) if s not in hands]:
                raise DealError(f"there is no hand for {listing(lacking)}")
            if taker is not None:
                hands[taker] = tuple(absent)
            elif absent:
                raise DealError(f"nobody holds {listing(absent, 'or').replace('R', 'S')}")
        return tuple(hands[seat] for seat in range(self.seats))

    def _tasks(self) -> tuple[tuple[Task, ...], tuple[HouseRule, ...], int | None]:
        tasks: list[Task] = []
        objectives: list[HouseRule] = []
        rules: dict[str, int] = {}
        for line, owner, name in self.blocks.get("tasks", ()):
            with on_line(line):
                if (owner == "crew") != name.startswith("rule "):
                    raise DealError("`crew` owns every rule card, and no other task")
                if owner == "crew":
                    if name not in _RULE_MISSIONS:
                        hint = suggestion(name, _RULE_MISSIONS)
                        raise DealError(f"there is no rule card {excerpt(name)}{hint}")
                    rules[name] = line
                    continue
                seat = None if owner == "?" else self._seat(owner)
                listed = cards_by_id().get(_TASK_IDS.get(name, "")) or card_saying(name, self.seats)
                if listed:
                    self.lines["tasks", len(tasks)] = line
                    tasks.append(Task(id=listed.id, owner=seat))
                    continue
                for rule in house_rules(name, seat):
                    self.lines["objectives", len(objectives)] = line
                    objectives.append(rule)
        if objectives and any(task.owner is None for task in tasks):
            with on_line(self.lines["objectives", 0]):
                raise DealError("a home-made task cannot be in the draft; give every task an owner")
        if len(rules) > 1 and _NO_LEAD in rules:
            del rules[_NO_LEAD]
            barred = tuple(cards_in(SUIT["P"] | SUIT["R"]))
            objectives.append(HouseRule("leads", cards=barred, at_most=0))
        if len(rules) > 1:
            with on_line(max(rules.values())):
                raise DealError(f"a deal has one mission, so {listing(rules)} cannot be combined")
        return tuple(tasks), tuple(objectives), next(map(_RULE_MISSIONS.get, rules), None)

    def _played(self, leader: int) -> tuple[Card, ...]:
        played: list[Card] = []
        tricks = self.blocks.get("played", ())
        for number, (line, key, value) in enumerate(tricks, 1):
            self.lines.setdefault(("played",), line)
            with on_line(line):
                label, _, name = key.partition(" ")
                if label != f"trick{number}":
                    raise DealError(f"expected `trick{number} PlayerK:` here, not {excerpt(key)}")
                if self._seat(name) != leader:
                    why = "is the captain" if number == 1 else f"won trick {number - 1}"
                    raise DealError(f"{name} cannot lead trick {number}: Player{leader + 1} {why}")
                trick = [solver_card(card) for card in value.split()]
                if len(trick) > self.seats or (len(trick) < self.seats and number < len(tricks)):
                    found = count_of(len(trick), "card")
                    raise DealError(f"this trick has {found}, not {self.seats}")
            played += trick
            leader = (leader + winning_turn(trick)) % self.seats if trick else leader
        return tuple(played)
