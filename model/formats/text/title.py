"""A title is ignored, so one that states a rule is refused unless the deal states the same."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from crew.model.errors import DealError
from crew.model.formats.text.cards import ENGLISH_SUITS
from crew.model.formats.text.languages import in_english
from crew.model.formats.text.layout import Layout
from crew.model.formats.text.lexer import Words, fold, keys
from crew.model.formats.text.players import Players
from crew.model.formats.text.tasks import TOKEN_WORDS
from crew.model.language.message import Message, Verbatim, say
from crew.model.missions.editions import DEEP_SEA, DEFAULT
from crew.model.missions.logbooks import missions
from crew.model.missions.task_terms import NUMBER_WORDS
from crew.model.setup import READINGS

_DENIED = r"(?:no|not|without)(?: the| a| any| using)? (?:{0})|(?:{0})(?: signal)?"
_DENIED += r"(?: is| was)? (?:off|no|not|never|unused|forbidden|banned|disabled|closed)"
_MISSION = r"\b(?:mission|level|m(?=[0-9]{2}\b)) ?(?:no |nr |number )?([0-9]{1,9})"
# These may also count the evening's games, so any stated mission will do.
_SOME_MISSION = (
    r"(?:[0-9]+(?:st|nd|rd|th)|second|third|(?:four|fif|six|eigh|nin|twelf|\w+en|\w+tie)th) mission"
    r"|mission (?:eleven|twelve|\w+teen|(?:twen|thir|for|fif)ty)"
)
_DISTRESS = r"distress|pass(?:ed|ing)?(?: \w+){0,4} (?:left|right)"
_HANDOVER = r"hand(?:ing)? ?overs?"
_TIMED = r"timed|against the clock"
_TOKENS = r"tokens? (?:\w+ )?(?:changed|swapped|moved)|(?:changed|swapped|moved)(?: \w+)? tokens?"
_BACKWARDS = r"(?:counter|anti) ?clockwise"
_LEADER = r"leader|lead|led|commander|captain|starts|begins|opens|(?:goes|plays) first"
_ROLE = r"silent|is (?:sick|ill)|chosen|mute|(?:may not|cannot|can t) (?:communicate|talk|speak)"
_MUST, _PLAYS = "never|must|may not|cannot|can t", "(?:lead|take|open|get)s?"
_HOUSE_RULE = rf"(?:{_MUST}) {_PLAYS}|(?:no|more|fewer|[0-9]+) tricks?"
_SUITS = "|".join(suit for suit in ENGLISH_SUITS if len(suit) > 1)
_RULE_FOR_ALL = (
    rf"(?:{_MUST}|not|don t|(?:no|every) ?(?:one|body)(?: may)?) {_PLAYS}"
    rf"(?: \w+){{0,2}} (?:[1-9]s?(?! cards)|tricks?|{_SUITS})"
)


def check_title(layout: Layout, players: Players, singles: Mapping[str, Any]) -> None:
    """`singles` has the statements that a deal makes at most once."""
    assert layout.title
    title = layout.title.words
    # A denial may be in the other language, so a title is judged as that language has it.
    for words in [*in_english(title, players, "title")] or [title]:
        for message in _unstated(words, layout, players, singles):
            raise DealError(message, line=layout.title.line)


def _state(about: str, statement: Message, *, opposite: bool = False) -> Message:
    """That the title names what `statement` is for."""
    topic = say(f"title-topic.{about}")
    if opposite:
        return say("title.opposite", topic=topic)
    return say("title.unstated", topic=topic, example=statement)


def _unstated(
    title: Words, layout: Layout, players: Players, singles: Mapping[str, Any]
) -> Iterator[Message]:
    said = " ".join(re.findall(r"\w+", " ".join(keys(title))))
    # The mission and the game count even if a player is called after them.
    whole = " ".join(NUMBER_WORDS.get(word, word) for word in said.split())
    for name in players.names:
        spelled = " ".join(re.findall(r"\w+", fold(name)))
        said = re.sub(rf"\b{spelled}\b", "_", said) if len(spelled) > 3 else said
    stated = {statement.field for statement in layout.statements}
    game, mission = singles.get("game", DEFAULT.name), singles.get("mission")
    page = next((page for page in missions(game) if page.number == mission), None)

    def says(pattern: str) -> re.Match[str] | None:
        return re.search(rf"\b(?:{pattern})\b", said)

    # The games' missions share their numbers, so the wrong game could pass unnoticed.
    for edition, spelling in ((DEEP_SEA, "deep ?sea"), (DEFAULT, "planet ?9")):
        if re.search(rf"\b({spelling})\b", whole) and game != edition.name:
            yield _state("game", say("write.game", game=edition.name))
    if (named := re.search(_MISSION, whole)) and int(named[1]) != mission:
        yield _state("mission", say("write.mission", number=Verbatim(named[1])))
    if says(_SOME_MISSION) and mission is None:
        yield _state("mission", say("write.mission", number=Verbatim("N")))
    if says(_BACKWARDS):
        yield say("title.backwards")
    rules = " ".join(" ".join(keys(s.words)) for s in layout.statements if s.field == "rules")
    options = [
        (_DISTRESS, "distress", say("write.distress-open"), singles.get("distress")),
        (_HANDOVER, "handover", say("write.handover-open"), singles.get("handover")),
        (
            _TOKENS,
            "tokens",
            say("write.tokens", change="changed"),
            singles.get("tokens") == "changed",
        ),
    ]
    for reading in READINGS:
        pattern = reading.replace("-", " ?")
        options.append(
            (pattern, "rules", say("write.rules", names=[Verbatim(reading)]), reading in rules)
        )
    if page and page.clock:
        options.append((_TIMED, "timed", say("write.timed"), singles.get("timed")))
    for pattern, about, statement, used in options:
        if says(pattern) and bool(says(_DENIED.format(pattern))) == bool(used):
            yield _state(about, statement, opposite=bool(used))
    if "deck" not in stated and any(hand.rest for hand in layout.hands):
        if says("challenge (?:for (?:three|3)|deck|variant|mode)|30 cards|(?:no|without) greens?"):
            yield _state("deck", say("write.deck", deck="challenge"))
        if says("(?:partial|smaller|reduced|short) deck"):
            yield _state("deck", say("write.deck", deck="partial"))
    if says("tasks in (?:this )?order") and "mission" not in stated and not _has_tokens(layout):
        yield _state("task", say("write.task", task="B7", owner=Verbatim("Ada"), mark=[1]))
    found = (players.leading(title[at:])[0] for at in range(len(title)))
    if seats := [seat for seat in found if seat is not None]:
        player = Verbatim(players.names[seats[0]][:40])
        holders = [seat for seat, hand in enumerate(layout.hands) if "R4" in hand.cards]
        holders = holders or [seat for seat, hand in enumerate(layout.hands) if hand.rest]
        leaders = [singles["leader"]] if "leader" in singles else holders
        if says(_LEADER) and not says("never|not") and set(leaders).isdisjoint(seats):
            yield _state("leader", say("write.leader", game="", player=player))
        if says(_ROLE) and "mission" in stated and set(singles.get("roles", ())).isdisjoint(seats):
            yield _state("roles", say("write.roles", players=[player]))
        if says(_HOUSE_RULE) and stated.isdisjoint(("objectives", "roles")):
            yield _state("objective", say("title.example-rule", player=player))
    # Without a name, it may just as well sum up the mission's rule or a Deep Sea task.
    explained = game == DEEP_SEA.name or (page and page.special) or "objectives" in stated
    if says(_RULE_FOR_ALL) and not explained:
        yield _state("objective", say("title.example-rule-for-all"))
    if says("house rules?") and stated.isdisjoint(("objectives", "rules")):
        yield _state("objective", say("title.example-rule", player=Verbatim("Ben")))


def _has_tokens(layout: Layout) -> bool:
    tasks = (statement.words for statement in layout.statements if statement.field == "tasks")
    return any(key in TOKEN_WORDS for words in tasks for key in keys(words[1:]))
