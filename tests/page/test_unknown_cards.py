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
