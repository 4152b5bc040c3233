"""The table fits a phone's screen, and all its text can be read."""

from functools import cache

import pytest

import crew
from support.command import ROOT

BAR = 52
# Whether the table, the caption and the controls are all on the screen, and clear of each other.
IN_SIGHT = """top => {
    const box = name => document.querySelector(name).getBoundingClientRect();
    const [table, desk] = [box(".table"), box(".controls")];
    const apart = table.bottom <= desk.top || table.right <= desk.left;
    return apart && [table, desk].every(
        each => each.top >= top && each.bottom <= innerHeight && each.right <= innerWidth);
}"""
# The texts with too little contrast against their ground, or against either stripe of a hatching.
FAINT = """() => {
    const colours = text => (text.match(/rgb\\(.*?\\)/g) ?? []).map(each => each.match(/\\d+/g));
    const linear = c => c <= 10 ? c / 3294 : ((c / 255 + .055) / 1.055) ** 2.4;
    const light = ([r, g, b]) => .2126 * linear(r) + .7152 * linear(g) + .0722 * linear(b) + .05;
    const grounds = node => {
        const style = getComputedStyle(node);
        const own = colours(style.backgroundImage + style.backgroundColor);
        return style.opacity < 1 ? [null] : own.length ? own : grounds(node.parentElement);
    };
    const written = node => [...node.childNodes].some(each => each.data?.trim());
    return [...document.querySelectorAll(".replay *")].filter(written).filter(node => {
        const ink = light(colours(getComputedStyle(node).color)[0]);
        return grounds(node).some(
            each => !each || Math.max(ink / light(each), light(each) / ink) < 4.5);
    }).map(node => node.outerHTML);
}"""


@cache
def html_of(game):
    if isinstance(game, int):
        deal = crew.random_deal(players=game, mission=6, seed=1)
        return crew.to_html(deal, crew.solve(deal))
    deal = crew.load(ROOT / "fixtures" / f"{game}.crew")
    return crew.to_html(deal, crew.review(deal, samples=5))


@pytest.mark.parametrize("game", [2, 5, "lost-game", "half-remembered"])
@pytest.mark.long
def test_a_tap_on_a_trick_brings_the_table_and_its_controls_onto_one_screen(visit, game):
    page = visit(html=html_of(game))
    page.add_style_tag(content=f":root {{ --top: {BAR}px }}")
    for width, height in [(390, 720), (320, 720), (844, 390), (667, 375)]:
        page.set_viewport_size({"width": width, "height": height})
        page.locator(".tricks button").last.click()
        assert page.evaluate(IN_SIGHT, BAR), (width, height)


@pytest.mark.long
def test_the_controls_stay_under_the_thumb(visit):
    page = visit(html=html_of(5), width=390, height=720)
    tops = page.evaluate(
        """() => Array.from({length: 20}, () => {
            const button = document.querySelector(".next-card");
            button.click();
            return Math.round(button.getBoundingClientRect().top);
        })"""
    )
    assert len(set(tops)) == 1


@pytest.mark.parametrize("game", [2, "lost-game", "half-remembered"])
@pytest.mark.long
def test_all_text_has_enough_contrast(visit, game):
    page = visit(html=html_of(game))
    for tab in [None, *page.locator(".lines button").all()[1:]]:
        if tab:
            tab.click()
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(FAINT) == []
