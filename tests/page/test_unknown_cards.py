import re

import pytest

import crew
from crew.model.language.message import say
from support.command import ROOT
from support.words import told


@pytest.mark.long
def test_unknown_cards_are_backs_and_a_pile_has_no_order(visit):
    deal = crew.load(ROOT / "fixtures" / "half-remembered.crew")
    page = visit(deal, crew.review(deal, samples=5))
    assert page.locator(".tricks .pile").count() == 2
    assert page.locator(".table .card.unknown").count() > 0
    page.locator(".tricks button").first.click()
    assert page.locator(".table .pile .card").count() == 4
    pile = told("play.pile", leader=deal.player(1), cards=["P3", "P4", "P5", "P6"])
    assert pile in page.locator(".caption").inner_text()


@pytest.mark.long
def test_jarvis_has_unknown_cards_under_the_known_ones(visit):
    text = crew.to_text(crew.random_deal(players=2, mission=1, seed=1))
    deal = crew.parse(re.sub(r"/\w\d", "/?", text))
    page = visit(deal, crew.solve(deal, samples=1))
    label = told("label.several", labels=[say("page.unknown-card"), say("page.card.face-down")])
    assert page.get_by_role("img", name=label).count() == 7
    assert told("page.hatching") in page.inner_text(".table")
