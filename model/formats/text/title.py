"""A title is ignored, so one that states a rule is refused unless the deal states it too."""

import re
from collections.abc import Iterator

from crew.model.builder import Builder
from crew.model.errors import DealError
from crew.model.formats.checks import on_line
from crew.model.formats.text.layout import Layout
from crew.model.formats.text.lexer import Words, fold, keys
from crew.model.formats.text.players import Players
from crew.model.formats.text.tasks import TOKEN_WORDS
from crew.model.setup import READINGS

_DENIED = r"(?:no|not|without|ohne|kein\w*)(?: the| a| any| using)? (?:{0})|(?:{0})(?: signal)?"
_DENIED += r"(?: is| was)? (?:off|no|not|never|unused|forbidden|banned|disabled|closed)"
_DISTRESS = r"distress|notsignal|조난\w*|구조 ?신호\w*"
_HANDOVER = r"hand(?:ing)? ?overs?"
_LEADER = r"leader|lead|led|commander|captain|starts|begins|opens|(?:goes|plays) first"
_ROLE = r"silent|is (?:sick|ill)|chosen|mute|(?:may not|cannot|can t) (?:communicate|talk|speak)"
_HOUSE_RULE = (
    r"(?:never|must|may not|cannot|can t) (?:lead|take|open|get)s?|(?:no|more|fewer|[0-9]+) tricks?"
)


def check_title(layout: Layout, players: Players, builder: Builder) -> None:
    """`builder` has the statements that a deal makes at most once."""
    assert layout.title
    for rule, statement in _unstated(layout.title.words, layout, players, builder):
        with on_line(layout.title.line):
            raise DealError(
                f"the title names {rule}; state it as `{statement}`, "
                "or make the title a comment with #"
            )


def _unstated(
    title: Words, layout: Layout, players: Players, builder: Builder
) -> Iterator[tuple[str, str]]:
    said = " ".join(re.findall(r"\w+", " ".join(keys(title))))
    # The mission and the game count even if a player is called after them.
    whole = said
    for name in players.names:
        spelled = " ".join(re.findall(r"\w+", fold(name)))
        said = re.sub(rf"\b{spelled}\b", "_", said) if len(spelled) > 3 else said
    stated = {statement.field for statement in layout.statements}

    def says(pattern: str) -> re.Match[str] | None:
        return re.search(rf"\b(?:{pattern})\b", said)

    def allows(pattern: str) -> bool:
        return bool(says(pattern)) and not says(_DENIED.format(pattern))

    # The games' missions share their numbers, so the wrong game could pass unnoticed.
    if re.search(r"\b(deep ?sea|tiefsee|심해)\b", whole) and "game" not in stated:
        yield "a game", "game: deep-sea"
    named = re.search(r"\b(?:mission|미션|임무) ?(?:no |nr |number )?([0-9]{1,9})", whole)
    if named and int(named[1]) != builder.mission:
        yield "a mission", f"mission: {named[1]}"
    if allows(_DISTRESS) and "distress" not in stated:
        yield "the distress signal", "distress: open"
    if allows(_HANDOVER) and "handover" not in stated:
        yield "the hand-over", "handover: open"
    rules = " ".join(" ".join(keys(s.words)) for s in layout.statements if s.field == "rules")
    for reading in READINGS:
        if allows(reading.replace("-", " ?")) and reading not in rules:
            yield "a reading of the rules", f"rules: {reading}"
    if "deck" not in stated and any(hand.rest for hand in layout.hands):
        if says("challenge (?:for (?:three|3)|deck|variant|mode)|30 cards|(?:no|without) greens?"):
            yield "a deck", "deck: challenge"
        if says("(?:partial|smaller|reduced|short) deck"):
            yield "a deck", "deck: partial"
    if says("tasks in (?:this )?order") and "mission" not in stated and not _has_tokens(layout):
        yield "an order of tasks", "task: B7 Ada [1]"
    found = (players.leading(title[at:])[0] for at in range(len(title)))
    if seats := [seat for seat in found if seat is not None]:
        name = players.names[seats[0]][:40]
        holders = [seat for seat, hand in enumerate(layout.hands) if "R4" in hand.cards]
        holders = holders or [seat for seat, hand in enumerate(layout.hands) if hand.rest]
        leads = says(_LEADER) and not says("never|not")
        if leads and "leader" not in stated and set(holders).isdisjoint(seats):
            yield "a leader", f"leader: {name}"
        if says(_ROLE) and "mission" in stated and "roles" not in stated:
            yield "a chosen player", f"roles: {name}"
        if says(_HOUSE_RULE) and stated.isdisjoint(("objectives", "roles")):
            yield "a house rule", f"objective: {name} wins no trick"
    if says("house rules?") and stated.isdisjoint(("objectives", "rules")):
        yield "a house rule", "objective: Ben wins no trick"


def _has_tokens(layout: Layout) -> bool:
    tasks = (statement.words for statement in layout.statements if statement.field == "tasks")
    return any(key in TOKEN_WORDS for words in tasks for key in keys(words[1:]))
