import re

import crew
from support.command import ROOT


def test_unknown_cards_are_backs_and_a_pile_has_no_order(visit):
    deal = crew.load(ROOT / "fixtures" / "half-remembered.crew")
    page = visit(deal, crew.review(deal, samples=5))
    assert page.locator(".tricks .pile").count() == 2
    assert page.locator(".table .card.unknown").count() > 0
    page.locator(".tricks button").first.click()
    assert page.locator(".table .pile .card").count() == 4
    assert "in some order" in page.locator(".caption").inner_text()


def test_jarvis_has_unknown_cards_under_the_known_ones(visit):
    text = crew.to_text(crew.random_deal(players=2, mission=1, seed=1))
    deal = crew.parse(re.sub(r"/\w\d", "/?", text))
    page = visit(deal, crew.solve(deal, samples=1))
    assert page.get_by_role("img", name="unknown card, face down").count() == 7
    assert "Hatched cards are still face down." in page.inner_text(".table")
