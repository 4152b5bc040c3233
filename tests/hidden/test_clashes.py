import pytest

import crew
from crew.model.hidden.knowledge import knowledge_of
from crew.model.language.message import say
from crew.model.setup import Pile
from support.refusals import assert_says, refusal


def known(played="", shown=(), **fields):
    """Ada leads. The other six cards are B7 B9 G1 G2 G3 P5."""
    return crew.Deal(
        (("B1", "B2", "R4"), "???", "???"),
        (crew.Task("P5", 2),),
        names=("Ada", "Ben", "Cy"),
        unseen=("B7", "B9", "G1", "G2", "G3", "P5"),
        played=tuple(played.split()),
        communications=tuple(crew.Communication(*each) for each in shown),
        **fields,
    )


def played(card, trick=1):
    return say("known.played", player="Ben", card=card, trick=trick)


def dealt(*cards):
    return say("known.dealt", player="Ada", cards=cards)


def shown(mark):
    return say("known.shown", player="Ben", card="B7", mark=mark, trick=1)


NO_BLUE = say("known.did-not-follow", player="Ben", card="G1", suit="suit.blue", trick=1)
PILE = say("known.pile", player="Ben", cards=["G1", "G2", "R4"], trick=1)


@pytest.mark.parametrize(
    ("deal", "facts"),
    [
        (known("B1 B9", [(1, "B7", "only")]), [shown("only"), played("B9")]),
        (known("B1 G1 B7 G2 B2 B9"), [NO_BLUE, played("B9", 2)]),
        (known("B1 B2"), [dealt("B2"), played("B2")]),
        (known("B1 B1"), [played("B1"), "foul.played"]),
        (known("B1 G1 G2"), [NO_BLUE, say("clash.too-many", players=["Ada"], room=3)]),
        (known("", [(1, "B7", "highest")]), [dealt("B1", "B2"), shown("highest")]),
        (known("", [(1, "B7")]), [shown("none"), "showing.no-mark"]),
        (known("R4 G1 G2", piles=[Pile(1, 1)]), [dealt("R4"), PILE]),
    ],
)
def test_a_clash_is_named(deal, facts):
    assert_says(refusal(knowledge_of, deal), ["nothing-fits", *facts])


def test_a_stray_card_after_the_end_is_forgiven():
    fits = knowledge_of(known("R4 P5 G1 B1 B2"))
    assert fits.known.played == ("R4", "P5", "G1", "B1")
    assert_says([fits.stray.said], [dealt("B2"), played("B2", 2)])
