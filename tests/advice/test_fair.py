from dataclasses import replace

import pytest

import crew

pytestmark = pytest.mark.usefixtures("kernel")


def reviewed(*lines):
    return crew.review(crew.parse("\n".join(["deck: partial", *lines])), fair=True)


def test_a_card_that_its_player_could_see_was_wrong_is_a_mistake():
    found = reviewed("A: P9 B1", "B: P1 B2", "C: P3 B3", "leader: A", "task: B3 A", "task: P1 A")
    assert found.fair == ()
    found = reviewed("A: P9 B1", "B: P1 P2", "C: P3 B3", "leader: A", "task: P1 A", "played: P9 P2")
    assert found.blunder.card == "P2"
    card = found.fair[1]
    assert (card.index, card.best, card.best_share) == (1, "P1", 1)
    assert (card.judgement, card.mistake_share, card.views) == ("mistake", 1, 1)


def test_a_guess_between_two_like_cards_is_bad_luck():
    """A must lead the suit in which B has the 9, and cannot tell which that is."""
    hands = ["A: P1 B1", "B: P9 B2", "C: P2 B9", "leader: A", "objective: B wins the first trick"]
    found = reviewed(*hands, "played: B1 B2 B9")
    assert found.blunder.card == "B1"
    assert found.fair[0] == crew.FairCard(
        index=0, share=0.5, best="B1", best_share=0.5, judgement="bad-luck"
    )


def test_each_card_gets_the_share_that_advice_gave_it_then():
    deal = crew.load("fixtures/lost-game.crew")
    found = crew.review(deal, fair=True, samples=6, seed=2, explain=False)
    assert [card.index for card in found.fair] == list(range(len(found.ruling.cards)))
    for card in found.fair[1::4]:
        advice = crew.advise(replace(deal, played=deal.played[: card.index]), samples=6, seed=2)
        shares = {each.choice: each.share for each in advice.cards}
        assert (card.share, card.best_share) == (shares[deal.played[card.index]], shares[card.best])
        assert card.best_share == max(shares.values())


def test_the_cards_of_known_hands_and_the_suspects_are_judged():
    deal = crew.load("fixtures/one-hand.crew")
    found = crew.review(deal, fair=True, samples=4)
    own = {card for card in deal.played if any(card in hand for hand in deal.hands)}
    assert {deal.played[card.index] for card in found.fair} == own | set(found.suspects)


def test_an_unknown_hand_is_not_counted_only_to_be_left_out():
    hands = "A: P7 P8 B4 G4 G5 G7 G9 Y1\nB: ?\nC: ?\nD: R4 ?\nE: ?\n"
    play = "distress: right B4 G2 ? ? ?\nplayed: P5 P6 P8 B1 P3\nplayed: P7 B7 P2 P4 P1\n"
    shown = "communication: A G2 lowest before trick 2"
    deal = crew.parse(f"game: deep-sea\nmission: 23\n{hands}{play}{shown}")
    assert [card.index for card in crew.review(deal, fair=True, samples=2).fair] == [2, 5]


def test_nothing_is_judged_unasked_or_past_the_time_limit():
    deal = crew.load("fixtures/lost-game.crew")
    assert crew.review(deal, explain=False).fair is None
    assert crew.review(deal, fair=True, time_limit=0).fair == ()
