"""What a report is made of. A screen lays these out, and adds nothing about the game."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from crew.model.answers import Verdict
from crew.model.cards import Card
from crew.model.language.message import Message, Seat, Verbatim
from crew.model.language.render import Sentence, spoken

Said: TypeAlias = Message | Sentence
Tone: TypeAlias = Literal["good", "bad", "unsure", "plain"]
TONES: dict[str, Tone] = {
    "winnable": "good",
    "won": "good",
    "unwinnable": "bad",
    "lost": "bad",
    "illegal": "bad",
    "unknown": "unsure",
    "open": "plain",
}


class Headline(NamedTuple):
    """The answer. Its stressed words are in the `tone`."""

    said: Said
    tone: Tone


class Topic(NamedTuple):
    """A paragraph or a list, under a title."""

    title: Said
    text: Said | None = None
    points: Sequence[Said] = ()


class Crew(NamedTuple):
    names: Sequence[Seat]
    commander: int
    dummy: int | None  # the seat whose cards lie in columns
    terms: dict[str, str]  # the keys of this game's words for "commander" and "rocket"
    goals: Sequence[Said] = ()  # the special rule, house rules and other readings


class TaskLabel(NamedTuple):
    owner: int | None
    name: Said  # the card with its token, or what a Deep Sea card asks
    card: Card = ""
    token: str | None = None
    outcome: Said | None = None  # where it was done or failed
    judged: bool = True  # a nearest miss leaves out the tasks that are not in the clash
    former: int | None = None  # its owner before a hand-over, or in the game that was lost


class Portion(NamedTuple):
    """What one seat takes or passes."""

    seat: int
    what: Said


class SetupStep(NamedTuple):
    text: Said
    shares: Sequence[Portion] = ()


class SetupSteps(NamedTuple):
    title: Said
    steps: Sequence[SetupStep]


class Shown(NamedTuple):
    """A card that `seat` has communicated, and still holds."""

    seat: int
    card: Card
    mark: str | None


class Frame(NamedTuple):
    """The table at one moment. `hands`, `won` and `table` have an entry for each seat.

    A card that is not known is "?".
    """

    label: Said
    text: Said | None
    hands: Sequence[Sequence[Card]]
    columns: Sequence[tuple[Card | None, Card | None]]  # the card on top, and the one under it
    face_down: Sequence[Card]
    won: Sequence[int]
    tasks: Sequence[str]  # the state of each
    table: Sequence[Card | None]
    tone: Tone = "plain"
    seat: int | None = None  # who has just played
    leader: int | None = None
    winner: int | None = None
    moved: Sequence[Card] = ()
    blunder: Card | None = None
    instead: Sequence[Card] = ()
    pile: Sequence[Card] = ()  # in place of `table`, a trick whose order is not known
    fallen: int = 0  # how many cards of its line have been played
    labels: Sequence[TaskLabel] = ()  # in place of the line's tasks, until they are set up
    changed: Sequence[int] = ()  # indices of the tasks that this step sets up
    roles: Sequence[int] = ()  # the chosen players
    shown: Sequence[Shown] = ()


class TrickRow(NamedTuple):
    """A trick, whose last card falls in `frame`. One that is not finished has no winner."""

    frame: int
    leader: int
    cards: Sequence[Card]
    winner: int | None = None
    winning_card: Card | None = None
    done: Sequence[int] = ()  # indices of tasks
    pile: bool = False  # the order of `cards` is not known


class Mark(NamedTuple):
    """A short `sign` beside a card, and the same in `words`."""

    card: Card
    sign: Said
    words: Said
    tone: Tone = "plain"
    tight: bool = False  # the sign touches its card


class Marks(NamedTuple):
    cards: Sequence[Mark] = ()
    legend: Said | None = None


class Play(NamedTuple):
    """A line of play: trick by trick, and card by card from the deal. It opens at `start`."""

    title: Said
    setup: Sequence[SetupStep]
    tasks: Sequence[TaskLabel]
    tricks: Sequence[TrickRow]
    frames: Sequence[Frame]
    start: int = 0
    past: Sequence[Card] = ()  # of a line that goes on: the cards that had been played already
    marks: Marks = Marks()
    preface: Said | None = None  # of a nearest miss: what the line is,
    ending: Said | None = None  # and what fails at its end


class Step(NamedTuple):
    text: Said
    cards: Sequence[Card]  # those that it speaks of


class Argument(NamedTuple):
    """Why the mission is lost from `table` on, which is where `tricks` have led."""

    title: Said
    steps: Sequence[Step]
    table: Frame
    tasks: Sequence[TaskLabel]
    tricks: Sequence[TrickRow]


class CardGroup(NamedTuple):
    label: Said
    tone: Tone
    cards: Sequence[Card]


class Choices(NamedTuple):
    title: Said
    groups: Sequence[CardGroup]


class Bar(NamedTuple):
    label: Said
    length: float  # from 0 to 1
    figure: Said


class Chart(NamedTuple):
    """The alternatives of one choice, the advised one first. `column` names their figures."""

    title: Said
    column: Said
    bars: Sequence[Bar]
    why: Said


class Charts(NamedTuple):
    charts: Sequence[Chart]
    note: Said  # what the figures mean


class TaskOwners(NamedTuple):
    """Whether the deal can be won if each seat takes the task, and the same in `words`."""

    task: Said
    verdicts: Sequence[Verdict]
    barred: Sequence[bool]  # the mission's way of sharing out the tasks never gives it to that seat
    words: Said


class Owners(NamedTuple):
    title: Said
    tasks: Sequence[TaskOwners]
    note: Said


class Report(NamedTuple):
    """The parts, in the order in which they are read. An empty part is not shown."""

    crew: Crew
    headline: Headline
    clash: Sequence[Said] = ()  # demands that cannot be met together
    remarks: Sequence[Said] = ()
    warnings: Sequence[Said] = ()
    hints: Sequence[Said] = ()  # what to type next at the command line
    about: Said | None = None  # the mission and the players
    effort: Said | None = None  # the time taken
    choices: Choices | None = None
    charts: Charts | None = None
    dealt: Frame | None = None
    rules: Sequence[Said] = ()
    tasks: Sequence[TaskLabel] = ()
    owners: Owners | None = None
    passes: Sequence[SetupStep] = ()  # the signal and the draw, if they are stated
    played: Play | None = None
    notes: Sequence[Topic] = ()  # on the cards played and shown
    held: Frame | None = None
    argument: Argument | None = None
    miss: Play | None = None
    setup: SetupSteps | None = None
    win: Play | None = None
    topics: Sequence[Topic] = ()
    footnote: Said | None = None


def as_json(record: object) -> object:
    """`record` for `json.dumps`, with its fields' names, and each message as its spans."""
    if isinstance(record, Seat):
        return spoken().text(record)
    if isinstance(record, Message | Sentence | Verbatim):
        return [text if kind == "text" else [kind, text] for kind, text in spoken().spans(record)]
    if not isinstance(record, list | tuple):
        return record
    items = list(map(as_json, record))
    fields = getattr(record, "_fields", None)
    return dict(zip(fields, items, strict=True)) if fields else items
