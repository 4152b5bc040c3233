"""Writes a finished game as Board Game Arena would tell it to one player."""

import io
import json
import zipfile

import crew

COLOURS = {"B": 1, "G": 2, "P": 3, "Y": 4, "R": 5}
MARKS = {"highest": "top", "only": "middle", "lowest": "bottom", None: "hidden"}
TILES = {None: "", "omega": "o", ">": "i1", ">>": "i2", ">>>": "i3", ">>>>": "i4"}
CARDS = {card.id: card for card in crew.task_cards()}


def card(code, **more):
    return {"color": str(COLOURS[code[0]]), "value": code[1], **more}


def in_order(deal):
    return [top for top in deal.hands[deal.jarvis or 0] if top in deal.covers]


class Log:
    """`viewer` is a seat. An attempt starts in the move in which the one before it ends."""

    def __init__(self, viewer):
        self.viewer, self.moves = viewer, [[]]

    def tell(self, kind, template="", private=False, **args):
        self.moves[-1].append((private, {"type": kind, "log": template, "args": args or []}))

    def move(self):
        self.moves.append([])
        self.tell("gameStateChange", id=3)

    def id(self, seat):
        return 1 if seat == self.deal.jarvis else 900 - 7 * seat

    def task(self, number, seat):
        task = self.deal.tasks[number]
        if task.card:
            tile = TILES.get(task.token, task.token)
            return card(task.card, id=number + 1, tile=tile, pId=str(self.id(seat)))
        text, small = CARDS[task.id].text, None
        if CARDS[task.id].predicts:
            text, small = "Win X tricks", "It is secret" if "secret" in task.id else "Say it"
        difficulty = CARDS[task.id].difficulty[self.deal.seats]
        return {"id": number + 1, "text": text, "subtext": small, "difficulty": difficulty}

    def new_trick(self, table, owners):
        deal, players = self.deal, {}
        for seat in reversed(range(deal.seats)):
            players[self.id(seat)] = {
                "id": str(self.id(seat)),
                "no": "99" if seat == deal.jarvis else str(seat + 1),
                "name": "Jarvis" if seat == deal.jarvis else deal.name(seat),
                "nCards": len(table.hand(seat)),
                "afterPlayer": self.id(seat - 1),
                "tasks": [self.task(n, seat) for n, owner in enumerate(owners) if owner == seat],
            }
        self.tell("newTrick", trickCount=str(len(table.tricks) + 1), players=players)

    def attempt(self, deal):
        self.deal, sea, table = deal, deal.game == "deep-sea", crew.Position(deal)
        if sea:
            terms = {"id": deal.mission, "timer": deal.timed}
            self.tell("startNewMission", mission=terms, mission_nbr=deal.mission)
        else:
            self.tell("message", "Start new mission ${mission}", mission=deal.mission)
        self.tell("newHand", private=True, hand=[card(code) for code in deal.hands[self.viewer]])
        self.columns = {top: column for column, top in enumerate(in_order(deal), 1)}
        if deal.covers:
            tops = [card(top, column=column) for top, column in self.columns.items()]
            self.tell("newJarvisHand", hand=[*tops, {"hidden": True, "column": 1}])
        self.tell("captain" if sea else "commander", player_id=self.id(deal.commander))
        self.set_up(table)
        self.play(table)
        status = crew.check(deal).status
        if status != "open":
            end = "completed" if status == "won" else "failed"
            self.tell("message", f"Mission ${{nb}} {end}", nb=deal.mission)
        return self

    def set_up(self, table):
        deal, made = self.deal, self.deal.setup.handover
        owners = [task.owner for task in deal.tasks]
        self.move()
        if deal.tokens == "changed":
            self.tell("swapTiles", task1={}, task2={})
        roles = [(deal.holder("P9") + 1) % deal.seats] if deal.special.collector else deal.roles
        for seat, key in zip(roles, ("special_id", "special2_id"), strict=False):
            self.tell("specialCrewMember", **{key: self.id(seat)})
        if made:
            owners[made.task] = made.giver
        for number, seat in enumerate(owners):
            self.tell("takeTask", player_id=self.id(seat), task=self.task(number, seat))
            task = deal.tasks[number]
            secret = task.id == "predict-secret"
            if task.prediction is not None and (seat == self.viewer or not secret):
                args = {"player_id": self.id(seat), "trickCount": str(task.prediction)}
                self.tell("message", "${player_name} predicts ${trickCount}", secret, **args)
        self.new_trick(table, owners)
        if made:
            taker = deal.tasks[made.task].owner
            args = {"player_id": self.id(made.giver), "player_name2": deal.name(taker)}
            self.tell("giveTask", task=self.task(made.task, taker), **args)
        if signal := deal.signal:
            self.tell("distressActivated", dir=2 - signal.step)
            self.passes(signal)

    def passes(self, signal):
        deal = self.deal
        for giver, code in enumerate(signal.cards):
            taker = (giver + signal.step) % deal.seats
            give = {"private": True, "card": card(code), "player_id": self.id(taker)}
            get = give | {"player_id": self.id(giver)}
            if giver == self.viewer or (giver == deal.jarvis and taker != self.viewer):
                self.tell(
                    "giveCard", "Jarvis gives" if giver == deal.jarvis else "You give", **give
                )
            if taker == self.viewer:
                self.tell("receiveCard", "You receive", **get)
            elif taker == deal.jarvis and giver != self.viewer:
                self.tell("receiveCardJarvis", "Jarvis receive", **get)

    def play(self, table):
        deal = self.deal
        for code in deal.played:
            if not table.trick:
                before = table.columns
                if table.tricks:
                    self.new_trick(table, [task.owner for task in deal.tasks])
                for shown in deal.communications:
                    if shown.trick == len(table.tricks) + 1:
                        args = {"player_id": self.id(shown.seat), "card": card(shown.card)}
                        self.tell("endComm", comm_status=MARKS[shown.mark], **args)
            self.move()
            self.tell("playCard", player_id=self.id(table.seat), card=card(code))
            table.play(code)
            if table.trick:
                continue
            self.tell("trickWin", player_id=self.id(table.leader), oCards=[])
            if deal.draws and len(table.tricks) == 1:
                self.draw()
            for column, (old, new) in enumerate(zip(before, table.columns, strict=True), 1):
                if old[0] and not new[0] and new[1]:
                    self.tell("jarvisRevealNewCard", card=card(new[1]), column=column)

    def draw(self):
        deal, me = self.deal, self.viewer
        lost = {"private": True, "card": card(deal.draws[me]), "column": None}
        if (me + 1) % deal.seats == deal.jarvis:
            unders = [deal.covers[top] for top in in_order(deal)]
            self.tell(
                "youLostCard",
                "You lost",
                **lost | {"column": unders.index(deal.draws[deal.jarvis]) + 1},
            )
        else:
            self.tell("giveCard", "You lost", **lost)
        self.tell("receiveCard", "You picked", private=True, card=card(deal.draws[me - 1]))

    def packets(self):
        """Of each move, the private packet comes first."""
        channels = {True: f"/player/p{self.id(self.viewer)}", False: "/table/t5"}
        packets = [
            {"channel": channel, "move_id": str(number), "data": notes}
            for number, move in enumerate(self.moves, 1)
            for private, channel in channels.items()
            if (notes := [note for own, note in move if own == private])
        ]
        return [packet | {"packet_id": str(n)} for n, packet in enumerate(packets, 1)]


def log_of(*deals, viewer=0):
    log = Log(viewer)
    for deal in deals:
        log.attempt(deal)
    return {"gameName": "thecrew", "currentPlayerId": "900", "packets": log.packets()}


def zipped(log, name="raw_data.json"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, log if isinstance(log, str) else json.dumps(log, indent=2))
    return buffer.getvalue()
