"""The answers that take many questions, and their JSON. Each holds all that a screen shows."""

from dataclasses import asdict, dataclass, field
from typing import Literal, TypeAlias

from crew.model.answers import Fillings, Line, Odds, Result, Ruling, Verdict
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.formats.json_writer import (
    Json,
    json_form,
    odds_to_json,
    result_to_json,
    setup_to_json,
    wins_if_to_json,
)
from crew.model.language.render import Sentence
from crew.model.setup import Setup
from crew.solver.advice.answers import FairCard

Outcome: TypeAlias = Literal["blunder", "won", "winnable", "draft", "deal", "draw", "unknown"]
RepairKind: TypeAlias = Literal[
    "most-tasks", "give-task", "drop-token", "other-prediction", "other-roles", "distress"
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
    depends_on_draw: bool = False
    wins_if: Fillings = ()  # as in a `Result`
    ruling: Ruling | None = field(default=None, repr=False, compare=False)  # of the cards played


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
    result: Result | None
    ruling: Ruling
    # The variation of the deal that `result` answers, and under which its line is legal.
    start: Deal | None = field(default=None, repr=False, compare=False)
    decisions: tuple[Choice, ...] = ()  # for each of `ruling.cards` that the limits sufficed for
    odds: Odds | None = None  # that the game is won, or still can be
    candidates: tuple[Candidate, ...] = ()
    fair: tuple[FairCard, ...] | None = None  # if it was asked for
    wins_if: Fillings = ()  # as in a `Result`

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

    verdict: Verdict
    owners: tuple[tuple[Verdict, ...], ...]
    result: Result  # one allocation that wins, if there is one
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
    """One change, with the set-up and line that win after it.

    `tasks` are the indices of the tasks that it is about: those that can be done ("most-tasks"),
    the one that goes to `owner` ("give-task"), the one that loses its token ("drop-token"), or
    the one that gets another number ("other-prediction").
    """

    kind: RepairKind
    text: Sentence
    tasks: tuple[int, ...] = ()
    owner: int | None = None
    setup: Setup
    line: Line


@dataclass(frozen=True, slots=True, kw_only=True)
class NearestMiss:
    """The legal line that gets furthest towards the core. `reason` is what fails at its end."""

    setup: Setup
    line: Line
    reason: Sentence
    # Of `line`, judged on the core alone unless the cards played have already lost.
    ruling: Ruling = field(repr=False, compare=False)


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
    wins_if: Fillings = ()  # as in a `Result`
    ruling: Ruling | None = field(default=None, repr=False, compare=False)  # of the cards played


@json_form.register
def _moves(found: Moves) -> Json:
    return {
        "verdict": found.verdict,
        "seat": found.seat,
        "winning": list(found.winning),
        "losing": list(found.losing),
        "unknown": list(found.unknown),
        **({"depends_on_draw": True} if found.depends_on_draw else {}),
        **wins_if_to_json(found.wins_if),
    }


@json_form.register
def _review(found: Review) -> Json:
    fields: Json = {"outcome": found.outcome, "blunder": None, "line": None}
    if blunder := found.blunder:
        fields["blunder"] = {
            "index": blunder.index,
            "card": blunder.card,
            "seat": blunder.seat,
            "trick": blunder.trick,
            "instead": list(blunder.instead),
            "why": list(blunder.why),
        }
    if found.result:
        result = result_to_json(found.result)
        fields |= {k: result[k] for k in ("line", "setup", "depends_on_draw") if k in result}
        if found.outcome == "deal":
            known = {"winnable": True, "unwinnable": False}
            fields["winnable_with_distress"] = known.get(found.result.verdict)
    fields["decisions"] = [
        {"index": choice.index, "winning": choice.winning, "legal": choice.legal}
        for choice in found.decisions
    ]
    if found.odds:
        fields["odds"] = odds_to_json(found.odds)
        fields["candidates"] = [asdict(each) for each in found.candidates]
    if found.fair is not None:
        fields["fair"] = [json_form(card) for card in found.fair]
    return {**fields, **wins_if_to_json(found.wins_if), "ruling": json_form(found.ruling)}


@json_form.register
def _draft(table: DraftTable) -> Json:
    tally = table.allocations
    return {
        **result_to_json(table.result),
        "owners": [list(row) for row in table.owners],
        "allocations": tally and {"won": tally.won, "tried": tally.tried, "exact": tally.exact},
    }


def _core(core: Core) -> Json:
    return {
        "tasks": list(core.tasks),
        "tokens": list(core.tokens),
        "special": core.special,
        "objectives": list(core.objectives),
        "minimal": core.minimal,
        "words": list(core.words),
    }


@json_form.register
def _explanation(explanation: Explanation) -> Json:
    core, miss = explanation.core, explanation.nearest_miss
    return {
        "verdict": explanation.verdict,
        "core": core and _core(core),
        "argument": list(explanation.argument),
        "argument_cards": [list(cards) for cards in explanation.argument_cards],
        "nearest_miss": miss
        and {
            "setup": setup_to_json(miss.setup),
            "line": [list(trick) for trick in miss.line],
            "reason": miss.reason,
        },
        "other_cores": [_core(other) for other in explanation.other_cores],
        "repairs": [
            {
                "kind": repair.kind,
                "text": repair.text,
                "tasks": list(repair.tasks),
                "owner": repair.owner,
                "setup": setup_to_json(repair.setup),
                "line": [list(trick) for trick in repair.line],
            }
            for repair in explanation.repairs
        ],
        "complete": explanation.complete,
        **wins_if_to_json(explanation.wins_if),
    }
