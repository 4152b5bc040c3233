"""`drawTable` and `mountReplay`, as a page other than that of --html uses them."""

import pytest

import crew
from support.command import ROOT
from support.words import card_label, told


@pytest.fixture
def page(visit):
    """A page that hands its modules over, and mounts nothing."""
    deal = crew.load(ROOT / "fixtures" / "one-hand.crew")
    html = crew.to_html(deal, crew.solve(deal, samples=1))
    handing_over = """Object.assign(window, {
        drawTable, mountReplay, calls: [], root: document.querySelector("main"),
        report: JSON.parse(document.getElementById("report").textContent),
    });"""
    return visit(html=f"{html[: html.rindex('mountReplay(')]}{handing_over}</script>", width=390)


@pytest.mark.long
def test_the_seat_to_play_has_its_marks_and_unknown_hands_are_fans(page):
    page.evaluate(
        """() => {
            root.className = "table";
            const {crew, played} = report;
            drawTable(root, crew, played, played.frames.at(-1), {
                seat: 0, marks: {B6: "would-win", G2: "would-lose"}, out: crew.names.map(() => []),
            });
        }"""
    )
    assert page.inner_text(".to-play .name") == "Mira"
    assert page.get_by_role("img", name=told("page.unknown-cards", count=7)).count() == 2
    for card, mark, sign in (("B6", "would-win", '"✓"'), ("G2", "would-lose", '"✗"')):
        shown = page.get_by_role("img", name=card_label(card, mark))
        assert shown.evaluate("card => getComputedStyle(card, '::after').content") == sign


@pytest.mark.long
def test_a_replay_reports_its_place_and_leaves_other_keys_alone(page):
    page.evaluate(
        """() => {
            const action = document.createElement("input");
            const onPlace = (place, frame) => calls.push([place.line, place.at, frame.fallen]);
            window.unmount = mountReplay(
                root, report, {place: {line: "played", at: 3}, onPlace, action});
        }"""
    )
    page.keyboard.press("ArrowRight")
    page.locator(".action input").press("ArrowRight")
    page.evaluate("document.body.appendChild(document.createElement('dialog')).showModal()")
    page.keyboard.press("ArrowRight")
    page.evaluate("document.querySelector('dialog').remove(); unmount()")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("calls") == [["played", 3, 3], ["played", 4, 4]]
