"""All that the page's script is given. Nothing here is particular to one game's tasks."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from crew.model.cards import Card

Tone: TypeAlias = Literal["good", "bad", "plain"]
TaskState: TypeAlias = Literal["open", "done", "missed"]
Column: TypeAlias = tuple[Card | None, Card | None]  # the card on top, and the one under it


@dataclass(frozen=True, slots=True, kw_only=True)
class Chip:
    """A task: a card, or a line of text."""

    owner: int | None
    card: Card | None = None
    text: str = ""
    token: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """The table at one moment. `hands`, `table` and `won` have an entry for each seat."""

    label: str
    text: str
    tone: Tone
    hands: list[list[Card]]
    columns: list[Column]
    face_down: list[Card]
    table: list[Card | None]
    won: list[int]
    tasks: list[TaskState]
    seat: int | None  # who has just played
    leader: int | None
    winner: int | None
    moved: tuple[Card, ...]
    blunder: Card | None
    instead: tuple[Card, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    """A trick in the list beside the table. `step` shows its last card."""

    step: int
    cards: tuple[Card, ...]
    winning_card: Card | None
    text: str
    done: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Playthrough:
    """One line of play. It opens at step `start`."""

    title: str
    setup: list[str]
    chips: list[Chip]
    steps: list[Step]
    rows: list[Row]
    start: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Story:
    """The headline is `verdict` followed by `detail`."""

    verdict: str
    detail: str
    tone: Tone
    remarks: list[str]
    names: list[str]
    commander: int
    terms: dict[str, str]  # this game's words for "commander" and "rocket"
    jarvis: int | None
    rules: list[str]
    lines: list[Playthrough]
