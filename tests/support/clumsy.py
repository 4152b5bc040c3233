"""A player who enters a game with slips, and puts each one right. The taps run inside the page."""

from dataclasses import replace
from itertools import groupby

import crew
from crew.cli.app.api.catalogue import catalogue
from crew.model.cards import cards_in
from crew.model.choosing import under_way
from crew.model.hidden.view import view_of
from crew.model.language.message import Seat, say
from crew.model.language.render import ENGLISH, speaking
from crew.model.missions.task_cards import task_name
from support.phone import words
from support.whole_games import moves_to_the_end, opening

NAMES = ("Ann", "Bo", "Cleo", "Dev", "민준")
TITLES = {box.name: box.title for box in catalogue()}
# A step is a selector, the text or label of one of its matches, and whether to tap twice.
_RUN = """async (steps) => {
    const tick = () => new Promise((done) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = done;
        port2.postMessage(0);
    });
    const rest = async () => {
        await tick();
        const there = () => document.body.dataset.screen === location.hash.split("/")[2];
        const judging = () => document.querySelector("[data-screen=play] #screen[aria-busy=true]");
        while (!there() || judging()) await new Promise((done) => setTimeout(done, 1));
    };
    for (const [selector, text, twice] of steps) {
        const within = document.querySelector("dialog[open]") ?? document;
        const named = (node) => [null, node.textContent, node.ariaLabel].includes(text);
        const all = [...within.querySelectorAll(selector)];
        const node = typeof text === "number" ? all.at(text) : all.find(named);
        if (!node) return `There is no ${selector} ${text}: ${document.body.innerText}`;
        if (node instanceof HTMLInputElement) {
            node.value = twice;
            node.dispatchEvent(new Event("input"));
            await tick();
            continue;
        }
        node.scrollIntoView({ block: "nearest" });
        const box = node.getBoundingClientRect();
        const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
        const under = () => document.elementFromPoint(at.clientX, at.clientY);
        if (!node.contains(under())) document.querySelector("#toast .icon")?.click();
        for (pace of twice ? [1000, twice] : [1000]) {
            const click = { ...at, detail: 1, bubbles: true, cancelable: true };
            under().dispatchEvent(new MouseEvent("click", click));
            await rest();
        }
    }
    pace = 1000;
}"""
_RELOAD = None


def meant_game(rng, page, players, challenge, most_cards):
    """Its deal before any choice, and its moves. It stops before the mission is decided."""
    game = opening(rng, page | {"challenge": challenge}, players)
    start, moves, ends = game.to_deal(), [], []
    for move in moves_to_the_end(rng, game, skill=0, talk=0):
        if game.status != "open" or len(game.played) > most_cards:
            break
        moves.append(move)
        if game.legal_moves() and not (game.played and game.setup_moves()):
            ends.append((len(moves), under_way(game.to_deal())))
    if not ends:
        return meant_game(rng, page, players, challenge, most_cards)
    count, deal = ends[-1]
    return start, moves[:count], deal


class Clumsy:
    """Collects the steps that enter one game, for `run`. The user has seat 0."""

    def __init__(self, rng, aim, start, moves, deal):
        self.rng, self.aim, self.start, self.moves, self.steps = rng, aim, start, moves, []
        self.people = [seat for seat in range(deal.seats) if seat != deal.jarvis]
        names = [*NAMES[: len(self.people)], words(deal.edition.dummy_name)][: deal.seats]
        self.deal = replace(deal, names=names, id=None)
        self.labels = list(names)
        if aim == "advise":
            self.labels[0] = words(say("name.you", player=Seat(0, names[0])))

    @property
    def meant(self):
        return view_of(self.deal, 0) if self.aim == "advise" else self.deal

    def run(self, phone):
        for reloading, steps in groupby(self.steps, lambda step: step is _RELOAD):
            if reloading:
                phone.page.reload()
                phone.page.wait_for_selector("[data-screen] #screen[aria-busy=false]")
            else:
                assert phone.page.evaluate(_RUN, list(steps)) is None

    def slips(self, chance=0.05):
        return self.rng.random() < chance

    def tap(self, selector, text=None):
        self.steps.append((selector, text, self.slips() and self.rng.randint(120, 300)))

    def maybe_reload(self):
        if self.slips(0.1):
            self.steps.append(_RELOAD)

    def press(self, group, label):
        name = words(group, aloud=True).replace('"', '\\"')
        self.tap(f'[aria-label="{name}"] button', words(label))

    def choose(self, group, label, others):
        if (others := [each for each in others if each != label]) and self.slips(0.15):
            self.press(group, self.rng.choice(others))
        self.press(group, label)

    def card(self, card):
        self.tap(f"[data-tile={card}]")

    def step(self, screen):
        self.tap("#bar nav a", words(f"app.step.{screen}"))

    def undo(self):
        self.tap("#bar button", words("app.undo"))

    def enter(self):
        self.tap(f".aim.{self.aim}")
        for part in (self._mission, self._cards, self._tasks, self._choices, self._play):
            part()
            self.maybe_reload()
        return self

    def _mission(self):
        deal, count = self.deal, len(self.people)
        self.press("app.mission.game", TITLES[deal.game])
        self.press("app.mission.players", count)
        for seat in self.people:
            self.steps.append((".names input", seat, NAMES[seat]))
        if self.slips(0.2):
            self.press("app.mission.players", self.rng.choice([2, 3, 4, 5]))
            self.press("app.mission.players", count)
        if count <= 3 and deal.edition.challenge:
            size = deal.deck.bit_count()
            self.press(
                "app.mission.decks", say("app.mission.deck", challenge=size < 40, count=size)
            )
        self.choose("app.mission.numbers", deal.mission, range(1, 33))
        self.tap(".dock a.big")

    def _row(self, cards, wrongs, ordered, back):
        """`back` marks the row again."""
        late = None
        for at, card in enumerate(cards):
            wrong, left = self.rng.choice(wrongs or [None]), len(cards) - at
            slip = self.rng.randrange(4) if wrong and not late and self.slips(0.1) else None
            if slip == 0:
                self.card(wrong), self.card(wrong)
            elif slip == 1:
                self.card(wrong), self.maybe_reload(), self.undo()
            elif slip == 2 and left > 2:
                self.card(wrong), self.card(card), self.card(wrong)
                continue
            elif slip == 3 and left > (2 if ordered else 1):
                self.card(wrong)
                late = wrong, card
                continue
            self.card(card)
        if late:
            back()
            self.card(late[0]), self.card(late[1])

    def _cards(self):
        deal, rng = self.deal, self.rng
        rows = [
            (rng.sample(deal.hands[seat], len(deal.hands[seat])), False) for seat in self.people
        ]
        rows[-1:-1] = [
            (list(cards), True) for cards in (deal.covers, deal.covers.values()) if cards
        ]
        rows = rows[: 1 + bool(deal.covers)] if self.aim == "advise" else rows[:-1]
        if len({*map(len, deal.hands)}) > 1 and not deal.covers:
            long = max(self.people, key=lambda seat: len(deal.hands[seat]))
            self.choose(say("app.cards.who-has-more", count=14), self.labels[long], self.labels)
        for number, (cards, ordered) in enumerate(rows):
            used = {card for earlier, _ in rows[: number + 1] for card in earlier}
            wrongs = [card for card in cards_in(deal.deck) if card not in {*used, "R4"}]
            self._row(cards, wrongs, ordered, lambda number=number: self.tap(".hand-row", number))
            if self.aim != "advise" and self.slips(0.3):
                stolen = rng.choice(cards[:-1])
                if number + 1 < len(rows) and stolen != "R4":
                    self.card(stolen), self.card(stolen)
        self.tap(".dock a.big")
        if self.aim == "advise":
            seen = {card for cards, _ in rows for card in cards}
            for card in ("R4", deal.special.collector):
                if card and card not in seen:
                    self.tap("button", self.labels[deal.holder(card)])

    def _tasks(self):
        tasks, page = self.start.tasks, self.deal.logbook_page
        if page.clock:
            self.press("app.choices.clock", "app.yes" if self.deal.timed else "app.no")
        if not self.deal.edition.task_cards:
            cards = [task.card for task in tasks]
            wrongs = [c for c in cards_in(self.deal.deck) if c[0] != "R" and c not in cards]
            return self._row(cards, wrongs * bool(page.tokens), True, lambda: None)
        for task in tasks * (not page.task_ids):
            if task is tasks[0]:
                self.tap("[data-key=find]")
            self.tap(f".results [data-key={task.id}] button")
        return None

    def _choices(self):
        tasks, deal, labels = list(self.start.tasks), self.deal, self.labels
        if deal.tokens == "unchanged":
            self.press("app.choices.tokens", "app.no")
        signal = None
        for move in self.moves:
            match move:
                case crew.TokensChanged(first, second):
                    first, second = (first, second) if tasks[second].token else (second, first)
                    self.tap(".token-pick", first)
                    self.press("app.tasks.tokens", tasks[second].token.replace("omega", "Ω"))
                    self.press("app.tasks.was-change", say("app.tasks.moved", change=True))
                case crew.RolesChosen(seats):
                    for role, seat in zip(
                        ("first", "last") if seats[1:] else [""], seats, strict=False
                    ):
                        self.choose(say("app.choices.role", role=role), labels[seat], labels)
                case crew.TaskTaken(task, seat) if deal.logbook_page.allocation in (
                    "decision",
                    "one-seat",
                ):
                    if task == 0:
                        self.choose("app.tasks.taker", labels[seat], labels)
                case crew.TaskTaken(task, seat):
                    self.choose(
                        say("app.tasks.owner", task=task_name(tasks[task])), labels[seat], labels
                    )
                case crew.HandedOver(task, seat):
                    self.press("app.choices.handover", "app.yes")
                    self.choose("app.choices.handed", task_name(tasks[task]), map(task_name, tasks))
                    self.choose("app.choices.handed-to", labels[seat], labels)
                case crew.Predicted(task, tricks) if self.meant.tasks[task].prediction is not None:
                    self.choose(
                        say("app.tasks.prediction", task=task_name(tasks[task])), tricks, range(5)
                    )
                case crew.Passed(seat, card, way):
                    if not signal:
                        ways = [say("app.choices.signal-way", way=w) for w in ("left", "right")]
                        self.choose("app.choices.signal", ways[way == "right"], ways)
                    signal, taker = True, labels[(seat + deal.signal.step) % deal.seats]
                    if self.meant.signal.cards[seat] == card:
                        title = say(
                            "app.choices.passed", giver=Seat(0, labels[seat]), taker=Seat(0, taker)
                        )
                        self.pick(title, card)

    def pick(self, title, card):
        self.tap(f'.pick[data-key="{words(title)}"]')
        self.card(card)

    def _play(self):
        deal, rng, wrong = self.deal, self.rng, None
        self.step("play" if deal.played else "answer" if self.slips(0.1) else "tasks")
        for index, card in enumerate(deal.played):
            game = crew.Game(replace(deal.before(index), draws=deal.draws * (index >= deal.seats)))
            others = [each for each in game.legal_moves() if each != card]
            if others and self.slips(0.2):
                self.card(rng.choice(others)), self.maybe_reload()
                rng.choice(
                    [self.undo, lambda: self.tap(".tools button", words("app.play.take-back"))]
                )()
            if index and self.slips():
                self.card(deal.played[index - 1])
            lead = (
                index == 0 and card[0] != "R" and not deal.covers and len(deal.played) < deal.seats
            )
            if lead and (alike := [each for each in others if each[0] == card[0]]):
                wrong = rng.choice(alike)
            self.card(wrong if wrong and not index else card)
            if (index + 1) % deal.seats == 0:
                self._come_to_light(deal.before(index + 1), index + 1)
        if wrong:
            self.tap(".tools button", words("app.play.correct"))
            self.card(wrong), self.card(deal.played[0])

    def _come_to_light(self, deal, fallen):
        now = view_of(deal, 0) if self.aim == "advise" else deal
        for seat, card in enumerate(now.draws * (fallen == deal.seats)):
            if card != "?":
                with speaking(ENGLISH.addressing(0 if self.aim == "advise" else None)):
                    self.pick(say("door.turn.drawn", player=deal.player(seat)), card)
        before = view_of(deal.before(fallen - deal.seats), 0).covers
        for top, under in now.covers.items() if self.aim == "advise" else ():
            if under != before[top]:
                self.pick(
                    say("door.turn.turned-up", dummy=deal.player(deal.jarvis), card=top), under
                )
