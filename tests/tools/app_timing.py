"""Times the static site in Chromium, for timings.py."""

import gzip
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

import crew
from crew.cli.app.api.games import game_of
from crew.model.missions.editions import EDITIONS
from crew.solver.analysis.puzzles import GRADES

# Each taps as soon as it can, and stops the clock once the result has been painted.
WAIT = """const frame = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
const shown = async (what) => {
  while (!document.querySelector(what)) await frame();
  return document.querySelector(what);
};"""
FIRST_CARD = """for (const what of [".aim", "a.big", "[data-tile]"]) (await shown(what)).click();
await shown(".row-cards .card");
await frame();
return performance.now();"""
STARTED = (
    """await (await import("./app/ui/host.js")).ask({ask: "ping"}); return performance.now();"""
)
VERDICT = """const { gameFrom } = await import("./app/ui/versions.js");
location.hash = `#/${(await import("./app/ui/saved.js")).keep(gameFrom(game))}/tasks`;
await shown("[data-screen=tasks] [aria-busy=false] .pills");
const begun = performance.now();
document.querySelector("a.big").click();
await shown(".replay h1");
await frame();
const time = performance.now() - begun;
while (document.querySelector(".busy")) await frame();
localStorage.clear();
return time;"""

ASK = """const { ask } = await import("./app/ui/host.js");
const timed = async (question) => {
  const begun = performance.now();
  const { answer } = await ask(question);
  return [answer, (performance.now() - begun) / 1000];
};"""
PUZZLE = """return (await timed({ ask: "puzzle", box: null, ...game }))[1];"""
# The player takes the first thing that is offered.
PARTNERS = """const times = [];
for (let seat; !([seat] = await timed({ ask: "seat", game }))[0].ending; ) {
  const own = seat.cards[0] ?? seat.menus.at(-1)?.options[0];
  const [made, time] = seat.own ? [own.act[1]] : await timed({ ask: "partner", game });
  if (time && made.at(-1)[0] === "play") times.push(time);
  game.choices.push(...made);
}
return times;"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def timed(page: Page, script: str, game: object = None) -> float:
    return float(page.evaluate(f"async (game) => {{{WAIT}{script}}}", game)) / 1000


def _practice(page: Page, script: str, **game: object) -> Any:
    return page.evaluate(f"async (game) => {{{ASK}{script}}}", game)


def compressed(site: Path) -> int:
    return sum(len(gzip.compress(f.read_bytes(), 6)) for f in site.rglob("*") if f.is_file())


def _visit(browser: Browser, url: str, visits: int, missions: int) -> dict[str, list[float]]:
    cards, starts = [], []
    for visit in range(visits):
        page = browser.new_page(viewport={"width": 390, "height": 720})
        page.goto(url, wait_until="commit")
        cards.append(timed(page, FIRST_CARD))
        starts.append(timed(page, STARTED))
        if visit + 1 < visits:
            page.close()
    deals = (
        crew.random_deal(
            game=game, mission=m.number, players=2 + m.number % 4, seed=2026, owners=True
        )
        for game in EDITIONS
        for m in crew.missions(game)
    )
    verdicts = [timed(page, VERDICT, game_of(deal)) for deal in islice(deals, missions)]
    practice = partial(_practice, page)
    puzzles = {
        f"A puzzle, {grade}": [practice(PUZZLE, grade=grade, seed=n) for n in range(20 * visits)]
        for grade in GRADES
    }
    seat = {"aim": "seat", "me": 0, "challenge": False, "seed": 2026, "choices": []}
    games = [(game, m.number) for game in EDITIONS for m in crew.missions(game)][:missions:4]
    partners = [
        time
        for number, (box, mission) in enumerate(games)
        for time in practice(PARTNERS, box=box, mission=mission, players=2 + number % 4, **seat)
    ]
    return {
        "First visit to first card entered": cards,
        "First visit to Python started": starts,
        "Tap to verdict": verdicts,
        **puzzles,
        "A partner's card": partners,
    }


def measure(site: Path, visits: int, missions: int) -> dict[str, list[float]]:
    """Seconds, by what is waited for."""
    handler = partial(Quiet, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        server.socket.listen(64)  # the page asks for all its modules at once
        threading.Thread(target=server.serve_forever, daemon=True).start()
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        try:
            return _visit(chromium, f"http://127.0.0.1:{server.server_port}/", visits, missions)
        finally:
            server.shutdown()
