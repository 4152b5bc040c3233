"""The answers that take many questions. Each holds all that a screen shows."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from crew.model.answers import Fillings, Line, Odds, Result, Ruling, Verdict
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.language.render import Sentence
from crew.model.setup import Setup
from crew.model.shapes import IfAny, InJson, Inline, Internal
from crew.solver.advice.answers import FairCard

Outcome: TypeAlias = Literal["blunder", "won", "winnable", "draft", "deal", "draw", "unknown"]
RepairKind: TypeAlias = Literal[
    "handover",
    "other-owners",
    "other-tokens",
    "replace-task",
    "other-roles",
    "distress",
    "other-prediction",
    "give-task",
    "drop-token",
    "most-tasks",
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Moves:
    """Every card that `seat` may play now. A finished game has no seat and no cards.

    With `depends_on_draw`, a card is winning if some draw of mission 12 allows a win after it.
    """

    verdict: Verdict  # of the position itself
    seat: int | None
    winning: tuple[Card, ...] = ()
    losing: tuple[Card, ...] = ()
    unknown: tuple[Card, ...] = ()
    depends_on_draw: IfAny[bool] = False
    wins_if: IfAny[Fillings] = ()  # as in a `Result`
    ruling: Internal[Ruling | None] = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Blunder:
    """`played[index]` lost the mission, in trick `trick` (from 1). Any of `instead` wins."""

    index: int
    card: Card
    seat: int
    trick: int
    instead: tuple[Card, ...]
    why: tuple[Sentence, ...] = ()  # what the card gave up, and why that could not be repaired


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice:
    """In place of `played[index]`, `legal` cards could be played, and `winning` of them won."""

    index: int
    winning: int
    legal: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    """The `outcome` of a review in `share` of the deals that were tried.

    A blunder has its `card`, `trick` and `seat`.
    """

    outcome: Outcome
    card: Card | None
    trick: int | None
    seat: int | None
    share: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """What decided a game. `ruling` is the referee's on the cards played. By `outcome`:

    - "blunder": a card lost it, and `result` wins from just before that card.
    - "won", "winnable": nothing is lost, and `result` is the win.
    - "draw": mission 12's draw lost it, and `result` wins with another draw.
    - "draft": the set-up lost it, and `result` wins with another that the mission allows.
    - "deal": no set-up wins, and `result` is the answer with the distress signal allowed.
    - "unknown": the time ran out, and there is no `result`.

    With unknown cards there are `odds`, and a `result` only if just one deal fits. The outcome is
    then "unknown", with `candidates`, unless all deals that fit were tried and agree.
    """

    outcome: Outcome
    blunder: Blunder | None
    result: Internal[Result | None]
    ruling: Ruling
    # The variation of the deal that `result` answers, and under which its line is legal.
    start: Internal[Deal | None] = field(default=None, repr=False, compare=False)
    decisions: tuple[Choice, ...] = ()  # for each of `ruling.cards` that the limits sufficed for
    odds: IfAny[Odds | None] = None  # that the game is won, or still can be
    candidates: tuple[Candidate, ...] = ()
    fair: IfAny[tuple[FairCard, ...] | None] = None  # if it was asked for
    wins_if: IfAny[Fillings] = ()  # as in a `Result`
    # For "draft" and "deal": what `why` says of the set-up before its first card.
    why: Internal["Explanation | None"] = field(default=None, repr=False)

    @property
    def argument(self) -> IfAny[tuple[Sentence, ...] | None]:
        return self.why.argument if self.why else None

    @property
    def repairs(self) -> IfAny[tuple["Repair", ...] | None]:
        return self.why.repairs if self.why else None

    @property
    def line(self) -> InJson[Line | None]:
        return self.result.line if self.result else None

    @property
    def setup(self) -> IfAny[Setup | None]:
        return self.result.setup if self.result else None

    @property
    def depends_on_draw(self) -> IfAny[bool | None]:
        return True if self.result and self.result.depends_on_draw else None

    @property
    def winnable_with_distress(self) -> InJson[bool | None]:
        """Only for the outcome "deal"."""
        verdict = self.result.verdict if self.result and self.outcome == "deal" else "unknown"
        return None if verdict == "unknown" else verdict == "winnable"

    @property
    def suspects(self) -> dict[Card, float]:
        """The cards that lost the mission, each with the share of the deals in which it did."""
        found = {self.blunder.card: 1.0} if self.blunder else {}
        for each in self.candidates:
            if each.card:
                found[each.card] = found.get(each.card, 0) + each.share
        return found


@dataclass(frozen=True, slots=True, kw_only=True)
class Allocations:
    """Of `tried` legal allocations, `won` win. They are all that there are if `exact`."""

    won: int
    tried: int
    exact: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class DraftTable:
    """`owners[task][seat]` says whether the deal can be won with that final owner."""

    verdict: Internal[Verdict]
    owners: tuple[tuple[Verdict, ...], ...]
    result: Inline[Result]  # one allocation that wins, if there is one
    allocations: Allocations | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Core:
    """Demands that cannot be met together, as indices into the deal's tasks and objectives.

    If it is `minimal`, all but any one of them can be. Only a time limit leaves it otherwise.
    """

    tasks: tuple[int, ...]
    tokens: tuple[int, ...]
    special: bool
    objectives: tuple[int, ...]
    minimal: bool
    words: tuple[Sentence, ...]  # each demand, as a player would say it


@dataclass(frozen=True, slots=True, kw_only=True)
class Repair:
    """One change, with the set-up and line that win after it. It is a what-if unless `allowed`.

    `tasks` are the indices of the tasks that it is about: those that can be done ("most-tasks"),
    or else those that change. One that changes hands alone goes to `owner`.
    """

    kind: RepairKind
    text: Sentence
    tasks: tuple[int, ...] = ()
    owner: int | None = None
    setup: Setup
    line: Line
    allowed: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class NearestMiss:
    """The legal line that gets furthest towards the core. `reason` is what fails at its end."""

    setup: Setup
    line: Line
    reason: Sentence
    # Of `line`, judged on the core alone unless the cards played have already lost.
    ruling: Internal[Ruling] = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """Only an unwinnable deal has a core. `complete` is false if the time ran out on the way."""

    verdict: Verdict
    core: Core | None = None
    argument: tuple[Sentence, ...] = ()  # a proof in steps, where there is a simple one
    repairs: tuple[Repair, ...] = ()
    complete: bool = True
    argument_cards: tuple[tuple[Card, ...], ...] = ()  # those that each step speaks of
    nearest_miss: NearestMiss | None = None
    other_cores: tuple[Core, ...] = ()  # each remains when those before it are removed
    wins_if: IfAny[Fillings] = ()  # as in a `Result`
    ruling: Internal[Ruling | None] = field(default=None, repr=False, compare=False)
