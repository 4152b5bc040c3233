"""The winner that is stated with a trick: `B1 B4 B8 won by Ada`, `Ada took B1 B4 B8`."""

from crew.model.formats.text.lexer import COMMAS, Word, Words, keys
from crew.model.formats.text.players import Players

_BEFORE_NAME = ("won by", "taken by", "goes to", "went to", "winner is", "winner")
_AFTER_NAME = ("won", "wins", "took", "takes")
# These also join a single card to its player.
ARROWS = ("->", "-->", "\u2192", "to")
WINNING_WORDS = ("winner", "taken", *_AFTER_NAME)
_PUNCTUATION = (*COMMAS, *":-=().[]")


def without_any_order(words: Words) -> Words | None:
    """`words` less an `in any order`, or None if they do not say that."""
    spelled = [key.removesuffix(".") for key in keys(words)]
    for at in range(len(words)):
        if spelled[at : at + 3] in (["in", some, "order"] for some in ("any", "some", "no")):
            return _trimmed([*_trimmed(words[:at]), *words[at + 3 :]])
    return None


def split_winner(words: Words, players: Players) -> tuple[Words, int] | None:
    """The words of the cards, and the winner's seat."""
    words = _trimmed(words)
    spelled = keys(words)
    for at in range(len(words)):
        for phrase in (*_BEFORE_NAME, *ARROWS):
            width = phrase.count(" ") + 1
            if " ".join(spelled[at : at + width]) != phrase:
                continue
            after = _trimmed(words[at + width :])
            seat, length = players.leading(after)
            if seat is not None and (not at or length == len(after)):
                return _trimmed(words[:at] or after[length:]), seat
            if after and phrase not in ARROWS:
                players.refuse(after if at else after[:1])
    for at, key in enumerate(spelled):
        if key in _AFTER_NAME:
            seat, length = players.trailing(words[:at])
            after = words[at + 1 :]
            after = after[1:] if keys(after[:1]) in (["it"], ["with"]) else after
            if seat is not None and (length == at or not after):
                return _trimmed(words[: at - length] or after), seat
    return None


def _trimmed(words: Words) -> Words:
    inner = [at for at, word in enumerate(words) if word.key not in _PUNCTUATION]
    if not inner:
        return ()
    *kept, last = words[inner[0] : inner[-1] + 1]
    if last.key.endswith(".") and not last.quoted:
        last = Word(last.text[:-1], last.key[:-1], last.spaced)
    return [*kept, last]
