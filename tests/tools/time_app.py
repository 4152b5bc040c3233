"""Times the static site in Chromium: python tests/tools/time_app.py SITE. See hosting.md."""

import gzip
import shutil
import statistics
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

import crew
from crew.cli.app.api.games import game_of
from crew.model.missions.editions import EDITIONS

VISITS = 5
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
VERDICT = """location.hash = `#/${(await import("./app/ui/saved.js")).keep(game)}/tasks`;
await shown("[data-screen=tasks] .pills");
const begun = performance.now();
document.querySelector("a.big").click();
await shown(".replay h1");
await frame();
const time = performance.now() - begun;
while (document.querySelector(".busy")) await frame();
localStorage.clear();
return time;"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def timed(page: Page, script: str, game: object = None) -> float:
    return float(page.evaluate(f"async (game) => {{{WAIT}{script}}}", game))


def report(what: str, times: list[float]) -> None:
    print(f"{what}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def measure(browser: Browser, url: str) -> None:
    cards, starts = [], []
    for visit in range(VISITS):
        page = browser.new_page(viewport={"width": 390, "height": 720})
        page.goto(url, wait_until="commit")
        cards.append(timed(page, FIRST_CARD))
        starts.append(timed(page, STARTED))
        if visit + 1 < VISITS:
            page.close()
    report("First card entered", cards)
    report("Python started", starts)
    deals = (
        crew.random_deal(game=game, mission=m.number, players=2 + m.number % 4, seed=5, owners=True)
        for game in EDITIONS
        for m in crew.missions(game)
    )
    report("Verdict shown", [timed(page, VERDICT, game_of(deal)) for deal in deals])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    files = [path for path in Path(sys.argv[1]).rglob("*") if path.is_file()]
    print(f"Compressed: {sum(len(gzip.compress(f.read_bytes(), 6)) for f in files) / 1e6:.2f} MB")
    handler = partial(Quiet, directory=sys.argv[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        server.socket.listen(64)  # the page asks for all its modules at once
        threading.Thread(target=server.serve_forever, daemon=True).start()
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        measure(chromium, f"http://127.0.0.1:{server.server_port}/")
