import pytest

import crew
from crew.model.hidden.knowledge import knowledge_of
from crew.model.setup import Pile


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


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        (
            known("B1 B9", [(1, "B7", "only")]),
            "Ben showed B7 as the only blue before trick 1, but played B9 in trick 1",
        ),
        (
            known("B1 G1 B7 G2 B2 B9"),
            "Ben played G1 on a blue lead in trick 1, but played B9 on a green lead in trick 2",
        ),
        (known("B1 B2"), "Ada was dealt B2, but Ben played B2 in trick 1"),
        (known("B1 B1"), "Ben played B1 in trick 1, but B1 has been played already"),
        (known("B1 G1 G2"), "and the sizes of the hands do not allow all that"),
        (known("", [(1, "B7", "highest")]), "Ada was dealt B1 and B2, but Ben showed B7 as the hi"),
        (known("", [(1, "B7")]), "Ben showed B7 before trick 1, but it must be marked"),
        (
            known("R4 G1 G2", piles=[Pile(1, 1)]),
            "Ada was dealt R4, but Ben won the pile G1 G2 R4 in trick",
        ),
    ],
)
def test_a_clash_is_named(deal, words):
    with pytest.raises(crew.DealError, match="no deal fits what is known") as error:
        knowledge_of(deal)
    assert words in str(error.value)


def test_a_stray_card_after_the_end_is_forgiven():
    fits = knowledge_of(known("R4 P5 G1 B1 B2"))
    assert fits.known.played == ("R4", "P5", "G1", "B1")
    assert fits.stray.words == "Ada was dealt B2, but Ben played B2 in trick 2"
