"""The `task:` statement: a card or a Deep Sea id, then its owner and its token or prediction."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from crew.model.cards import UNKNOWN
from crew.model.errors import DealError, quoted
from crew.model.formats.checks import not_a_card
from crew.model.formats.text.cards import SUIT_WORDS, card_width, is_english, is_number, one_card
from crew.model.formats.text.lexer import COMMAS, Word, Words, keys, typed
from crew.model.formats.text.players import Players
from crew.model.language.message import Message, say
from crew.model.missions.editions import Edition
from crew.model.missions.task_cards import TaskCard, cards_by_id, task_name
from crew.model.missions.task_search import card_saying, cards_saying, near_misses, no_such_task
from crew.model.setup import NUMBERS, OMEGA, TOKENS, Task

ORDINALS = ("first", "second", "third", "fourth", "fifth")
TOKEN_WORDS = {
    **{token: token for token in TOKENS},
    **dict(zip(ORDINALS, NUMBERS, strict=True)),
    **dict(zip(("1st", "2nd", "3rd", "4th", "5th"), NUMBERS, strict=True)),
    **dict.fromkeys(("last", "\u03c9"), OMEGA),
}
_POINTERS = ("->", "\u2192", "to", "for")  # from a task to its owner
_FILLERS = (*COMMAS, ":", "-", *_POINTERS)
_BRACKETS = {"[": "]", "(": ")"}
_EXAMPLE, _SEA_EXAMPLE = say("hint.task-form"), say("hint.sea-task-form")


def read_tasks(words: Words, players: Players, edition: Edition) -> list[Task]:
    if not edition.task_cards and (owned := _owners_first(words, players)):
        return [task for seat, said in owned for task in _owned_by(seat, said, players, edition)]
    seat, width = players.leading(words)
    colon = keys(words[width : width + 1]) == [":"]
    if seat is not None and colon and not _opens(words, edition):
        return _owned_by(seat, words[width + 1 :], players, edition)
    # A player may be called P1. Then `P1 P2` is a card and its owner, but `P1 B7` is unclear.
    rest = words[width + colon :]
    if seat is not None and width == card_width(words) and card_width(rest):
        plain = players.quoted[seat] or players.leading(rest)[1]
        if colon or not plain:
            players.refuse_as_card(words[:width])
    return _tasks(words, players, edition, owned=False)


def _owners_first(words: Words, players: Players) -> list[tuple[int, list[Word]]]:
    """`Ada B3, Ben Y4`, in parts. There are none unless each name stands so."""
    parts: list[tuple[int, list[Word]]] = []
    while words:
        seat, width = players.leading(words)
        if seat is None and parts:
            parts[-1][1].append(words[0])
            words = words[1:]
            continue
        rest = words[width + (keys(words[width : width + 1]) == [":"]) :]
        # A name that may be a card or a suit is for the other forms to settle.
        if seat is None or card_width(words) or not card_width(rest):
            return []
        if parts and parts[-1][1][-1].key not in COMMAS:
            return []
        parts.append((seat, []))
        words = rest
    return parts


def _tasks(words: Words, players: Players, edition: Edition, *, owned: bool) -> list[Task]:
    if edition.task_cards and words and words[0].key not in cards_by_id():
        return [_worded_task(words, players, owned=owned)]
    if edition.task_cards and words[1:] and words[1].key in SUIT_WORDS:
        with suppress(DealError):  # words such as `no-pink blue` start with an id
            if not players.leading(words[1:])[1]:
                return [_worded_task(words, players, owned=owned)]
    read = _task_card if edition.task_cards else partial(_task, owned=owned)
    tasks: list[Task] = []
    unsaid = False
    while words:
        task, said, words = read(words, players)
        if unsaid and task.owner is not None:
            raise DealError(say("task-line.owner-unclear", player=players.player(task.owner)))
        unsaid = unsaid or not said
        tasks.append(task)
    return tasks


def _opens(words: Words, edition: Edition) -> bool:
    """Whether a task comes first, even if a player has the same name."""
    if edition.task_cards:
        return words[0].key in cards_by_id()
    return bool(width := card_width(words)) and is_english(words[:width])


def _owned_by(seat: int, words: Words, players: Players, edition: Edition) -> list[Task]:
    if not words:
        raise DealError(say("task-line.missing"))
    tasks = _tasks(words, players, edition, owned=True)
    for task in tasks:
        if task.owner not in (None, seat):
            raise _twice("owners", task, say("hint.owner-a-line"))
    return [replace(task, owner=seat) for task in tasks]


def _worded_task(words: Words, players: Players, *, owned: bool) -> Task:
    """A task in the words of its card. The owner stands before or after them."""
    typed_words, (prediction, words) = words, _prediction(words)
    readings: dict[str, Task] = {}
    ways = [(None, words)] if owned else list(_owners(words, players))
    for owner, said in ways:
        guess, said = (prediction, said) if prediction is not None else _prediction(said)
        if said and said[0].key in cards_by_id() and len(said) == 1:
            card: TaskCard | None = cards_by_id()[said[0].key]
        else:
            bare = card_width(said) == len(said)
            card = None if bare else card_saying(typed(said), len(players.names))
        if card:
            readings.setdefault(card.id, Task(id=card.id, owner=owner, prediction=guess))
    if len(readings) > 1:
        raise DealError(say("task-line.name-or-word", tasks=map(task_name, readings.values())))
    if not readings:
        _refuse_stranger(words, players)
        raise _not_a_task_card(ways[0][1] or typed_words, players)
    return next(iter(readings.values()))


def _refuse_stranger(words: Words, players: Players) -> None:
    """Names the cause if a card's words are there, and the fault is in what stands beside them."""
    colon = keys(words).index(":") if ":" in keys(words) else 0
    if colon and cards_saying(typed(words[colon + 1 :])) and not players.leading(words)[1]:
        players.refuse(words[:colon])
    for at in range(1, min(len(words), 60)):
        seat, width = players.leading(words[at:])
        if seat is not None and words[at + width + 1 :] and cards_saying(typed(words[:at])):
            raise DealError(say("task-line.words-not-alone"))
    name = words[-1].text if words else ""
    if name.istitle() and not players.trailing(words)[1] and cards_saying(typed(words[:-1])):
        players.refuse(words[-1:], "word")


def _prediction(words: Words) -> tuple[int | None, Words]:
    """The number in square brackets that `words` end with, and the words before it."""
    guess = re.fullmatch(r"\[ ([0-9]{1,9}) \]", " ".join(keys(words[-3:])))
    return (int(guess[1]), words[:-3]) if guess else (None, words)


def _owners(words: Words, players: Players) -> Iterator[tuple[int | None, Words]]:
    """Each way to take an owner off `words`, the likeliest first, with what is left."""
    bracketed = keys(words[-1:]) == [")"]
    seat, width = players.trailing(words[: len(words) - bracketed])
    if seat is not None or keys(words[-1:]) == ["?"]:
        said = words[: len(words) - bracketed - (width or 1)]
        while said and said[-1].key in (*_FILLERS, "("):
            said = said[:-1]
        yield seat, said
    seat, width = players.leading(words)
    # Cards start with "I will", so players of those names need the colon.
    if keys(words[:1]) == ["?"] or (seat is not None and words[0].key not in ("i", "will")):
        yield seat, words[width or 1 :]
    elif seat is not None and not players.trailing(words)[1] and words[-1].key != "?":
        raise DealError(say("task-line.maybe-owner", given=quoted(words[0].text)))
    yield None, words


def _task(words: Words, players: Players, *, owned: bool) -> tuple[Task, bool, Words]:
    """The first task, whether it says anything of its owner, and the words after it."""
    width = card_width(words)
    face_down = words[0].key == UNKNOWN and not card_width(words[1:]) and not _worded(words[1:])
    if not width and not face_down:
        wordings = (said for _, said in _owners(words, players) if not card_width(said))
        if words[0].key in cards_by_id() or any(cards_saying(typed(said)) for said in wordings):
            raise DealError(say("task-line.needs-deep-sea"))
        if players.leading(words)[1]:
            raise DealError(say("task-line.owner-first")).noting(_EXAMPLE)
        raise DealError(not_a_card(words[0].text))
    width, card_named = (1, UNKNOWN) if face_down else (width, one_card(words[:width]))
    task, said, after_comma = Task(card_named), False, False
    # In `Cy: B1 4` and `blue 1 4`, the suit may carry on as it does in a hand.
    carries = owned or width == 2
    words = after_card = words[width:]
    while words:
        key = words[0].key
        seat, width = players.leading(words)
        # In `1 Rosa`, a token comes before a player.
        named = is_number(key) and not is_english(words[:2]) and players.leading(words[1:])[1]
        card = 0 if named else card_width(words)
        if key == UNKNOWN and (after_comma or (face_down and said)):
            break
        if seat is not None or key == "?":
            if said:
                raise _twice("owners", task, _EXAMPLE)
            task, said = replace(task, owner=seat), True
        elif card == 1 or (card and (after_comma or not is_number(key))):
            break
        elif key not in _FILLERS:
            token, width = _token(words, players)
            if task.token:
                raise _twice("tokens", task, _EXAMPLE)
            if key == ">" and not said and players.leading(words[1:])[1]:
                raise DealError(say("task-line.maybe-token"))
            if is_number(key) and (card or (carries and not said)):
                raise DealError(say("task-line.token-or-rank", given=quoted(key))).noting(_EXAMPLE)
            task = replace(task, token=token)
        after_comma = key in COMMAS
        words = words[width or 1 :]
    _check_gap(task, after_card[: len(after_card) - len(words)], words, players)
    return task, said, words


def _worded(words: Words) -> bool:
    return bool(words) and bool(words[0].key in cards_by_id() or cards_saying(typed(words)))


def _check_gap(task: Task, said: Words, rest: Words, players: Players) -> None:
    """Refuses what is `said` after a task if it may as well bear on the `rest` of the line."""
    spelled = keys(said)
    last = next((key for key in reversed(spelled) if key not in COMMAS), "")
    chain = last.startswith(">") and rest and not rest[-1].key.startswith(">")
    dangles = last in _POINTERS or chain or (rest and spelled == ["-"])
    if dangles and not players.trailing(said)[1]:
        raise DealError(say("task-line.order-or-range", given=quoted(last), task=task_name(task)))
    commas = [at for at, key in enumerate(spelled) if key in COMMAS]
    if rest and commas and (stray := [w for w in said[commas[-1] :] if w.key not in _FILLERS]):
        raise DealError(say("task-line.stray", given=quoted(typed(stray)), task=task_name(task)))


def _task_card(words: Words, players: Players) -> tuple[Task, bool, Words]:
    """As `_task`, for Mission Deep Sea."""
    if words[0].key not in cards_by_id():
        raise _not_a_task_card(words, players)
    task, said = Task(id=words[0].key), False
    words = after_id = words[1:]
    while words:
        key = words[0].key
        seat, width = players.leading(words)
        if seat is not None or key == "?":
            if said:
                raise _twice("owners", task, _SEA_EXAMPLE)
            task, said = replace(task, owner=seat), True
        elif key in cards_by_id():
            break
        elif key in _BRACKETS or is_number(key):
            width = 3 if key in _BRACKETS else 1
            guess = re.fullmatch(r"[(\[]?([0-9]{1,9})[)\]]?", "".join(keys(words[:width])))
            if not guess:
                found = quoted(typed(words[:width]))
                raise DealError(say("task-line.not-a-prediction", given=found))
            if task.prediction is not None:
                raise _twice("predictions", task, _SEA_EXAMPLE)
            task = replace(task, prediction=int(guess[1]))
        elif key not in _FILLERS:
            if said and "-" in key:
                break  # a misspelt id, which gets suggestions as the next task
            players.refuse(words[: 2 if key == "player" else 1])
        words = words[width or 1 :]
    _check_gap(task, after_id[: len(after_id) - len(words)], words, players)
    return task, said, words


def _twice(what: str, task: Task, hint: Message) -> DealError:
    return DealError(say(f"task-line.two-{what}", task=task_name(task))).noting(hint)


def _not_a_task_card(words: Words, players: Players) -> DealError:
    ends = (
        at
        for at in range(1, min(len(words), 30))
        if words[at].key in ("?", "[") or players.leading(words[at:])[1]
    )
    name = typed(words[: next(ends, 30)])
    if card_width(words):
        return DealError(say("task-line.bare-card")).noting(near_misses(name))
    return no_such_task(name)


def _token(words: Words, players: Players) -> tuple[str, int]:
    key = words[0].key
    if key in _BRACKETS:
        if keys(words[2:3]) != [_BRACKETS[key]] or words[1].key not in TOKEN_WORDS:
            raise DealError(say("fault.no-such-token", given=quoted(typed(words[:3]))))
        return TOKEN_WORDS[words[1].key], 3
    if key in TOKEN_WORDS:
        return TOKEN_WORDS[key], 1
    if key[0] in "0123456789>#":
        raise DealError(say("fault.no-such-token", given=quoted(words[0].text)))
    return players.refuse(words[: 2 if key == "player" else 1], "token")
