"""The nearest changes that make a lost deal winnable. The referee has seen each one's line."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from crew.model import terms
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.game import Game
from crew.model.language.message import Message, say, together
from crew.model.language.render import Sentence
from crew.model.missions.objectives import SPECIAL
from crew.model.missions.task_cards import task_name
from crew.model.premises import condition_words
from crew.model.setup import Setup, Task
from crew.solver.analysis.answers import Repair, RepairKind
from crew.solver.analysis.draft import reopened
from crew.solver.analysis.why import set_ups
from crew.solver.analysis.why.cores import Demands, OutOfTime, Relaxer
from crew.solver.analysis.why.passes import key_pass
from crew.solver.analysis.why.set_ups import win_of, with_task
from crew.solver.solver import Solver
from crew.solver.verdict import could_hand_over


def find_repairs(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    """Those that the rules may allow are tried first, so that a time limit costs a what-if."""
    finder = _Finder(relaxer, core)
    # Once play has begun, it is too late to choose anew or to pass cards.
    if not relaxer.deal.begun:
        yield from finder.handover()
        yield from finder.other_draft()
        yield from finder.other_roles()
        yield from finder.signal()
    yield from finder.other_predictions()
    yield from finder.given_tasks()
    yield from finder.dropped_tokens()
    yield from finder.most_tasks()


def rescues(deal: Deal, repairs: Iterable[Repair]) -> list[tuple[Message, Repair]]:
    """What a screen lists: no change twice, and as one all that give one task to somebody."""
    groups: dict[object, list[Repair]] = {}
    drafts = []
    for repair in repairs:
        alike = None
        if repair.kind in ("handover", "other-owners"):
            drafts.append(_moves(deal, repair.setup))
        elif repair.kind == "give-task":
            if _moves(deal, repair.setup) in drafts:
                continue
            alike = (
                repair.tasks,
                repair.allowed,
                _by_handover(deal, repair),
                _supposing(deal, repair),
            )
        groups.setdefault(alike or len(groups), []).append(repair)
    found = []
    for first, *others in groups.values():
        said = first.text.message
        if others:
            seats = [each.owner or 0 for each in (first, *others)]
            said = _marked(deal, first, _give(deal, first.tasks[0], seats))
        found.append((said, first))
    return found


def _marked(deal: Deal, repair: Repair, change: Message) -> Message:
    said = together(_supposing(deal, repair), change, _by_handover(deal, repair))
    return said if repair.allowed else say("repair.what-if", change=said, begun=deal.begun)


def _by_handover(deal: Deal, repair: Repair) -> Message | None:
    owners = [task.owner or 0 for task in repair.setup.tasks]
    given = repair.kind == "give-task" and repair.allowed and deal.draft.may_hand_over
    return (
        say("repair.by-handover")
        if given and deal.draft.reopened().implied_handover(owners)
        else None
    )


def _supposing(deal: Deal, repair: Repair) -> Message | None:
    """The owners and predictions that the deal does not state, and that the repair takes."""
    kept = [n for n in deal.unstated if n in repair.tasks or repair.kind != "most-tasks"]
    ifs = [condition_words(deal, deal.tasks[n], [repair.setup.tasks[n]]) for n in kept]
    return say("repair.supposing", conditions=ifs) if ifs else None


def _give(deal: Deal, number: int, seats: Sequence[int]) -> Message:
    task = task_name(deal.tasks[number])
    return say("repair.give-task", task=task, owners=map(deal.player, seats))


def _moves(deal: Deal, setup: Setup) -> dict[int, int]:
    """The new owners of the tasks that have another in `deal`."""
    pairs = enumerate(zip(deal.tasks, setup.tasks, strict=True))
    return {n: new.owner or 0 for n, (old, new) in pairs if old.owner not in (None, new.owner)}


def _prediction(task: Task) -> Message:
    tricks = terms.tricks(task.prediction or 0)
    return say("repair.other-prediction", tricks=tricks, task=task_name(task))


def _drafted(deal: Deal, setup: Setup) -> list[Message]:
    """All that `setup` has otherwise than `deal` says of its tasks."""
    pairs, said = list(zip(deal.tasks, setup.tasks, strict=True)), []
    if laid := [new for old, new in pairs if new.token and new.token != old.token]:
        on = [say("repair.token-on", token=terms.token(t.token or ""), card=t.card) for t in laid]
        said.append(say("repair.other-tokens", changes=on))
    taken: dict[int, list[Message]] = {}
    for number, (old, new) in enumerate(pairs):
        handed = setup.handover and setup.handover.task == number
        seat = setup.handover.giver if setup.handover and handed else new.owner or 0
        if old.owner not in (None, seat):
            taken.setdefault(seat, []).append(task_name(new))
    if takes := [say("repair.takes", player=deal.player(s), tasks=t) for s, t in taken.items()]:
        said.append(say("repair.other-owners", changes=together(*takes)))
    if setup.handover:
        task, giver = setup.tasks[setup.handover.task], deal.player(setup.handover.giver)
        taker = deal.player(task.owner or 0)
        said.append(say("repair.handover", giver=giver, task=task_name(task), taker=taker))
    same = [(old, new) for old, new in pairs if old.id == new.id]
    return said + [_prediction(n) for o, n in same if o.prediction not in (None, n.prediction)]


class _Finder:
    """Only a change to a member of the core can help, so no other is tried."""

    def __init__(self, relaxer: Relaxer, core: Demands) -> None:
        self._relaxer, self._core = relaxer, core
        self._deal, self._clock = relaxer.deal, relaxer.clock
        self._blamed = sorted(demand.number for demand in core if demand.kind == "task")
        self._start = set_ups.undrafted(self._deal)

    def _repair(
        self,
        kind: RepairKind,
        change: Message,
        win: Game,
        tasks: Iterable[int] = (),
        *,
        owner: int | None = None,
        allowed: bool = True,
    ) -> Repair:
        repair = Repair(
            kind=kind,
            text=Sentence(change),
            tasks=tuple(tasks),
            owner=owner,
            setup=win.setup,
            line=win.line,
            allowed=allowed and not self._deal.begun,
        )
        return replace(repair, text=Sentence(_marked(self._deal, repair, change)))

    def handover(self) -> Iterator[Repair]:
        deal = self._deal
        if could_hand_over(deal) and (win := win_of(replace(deal, handover=True), self._clock)):
            moves, said = _moves(deal, win.setup), together(*_drafted(deal, win.setup))
            yield self._repair("handover", said, win, moves, owner=next(iter(moves.values())))

    def other_draft(self) -> Iterator[Repair]:
        """Other owners; failing that, other tokens too; and failing that, another task."""
        deal, start, clock = self._deal, self._start, self._clock
        if not (start and deal.tasks):
            return
        starts: dict[RepairKind, Deal] = {"other-owners": start}
        if deal.tokens == "unchanged" and not deal.tokens_open:
            starts["other-tokens"] = replace(start, tokens=deal.tokens)
        for kind, each in starts.items() if any(t.owner is not None for t in deal.tasks) else ():
            if win := set_ups.nearest_owners(deal, each, self._blamed, clock):
                moves = _moves(deal, win.setup)
                # If neither moves, it was a prediction, which has a repair of its own.
                by_handover = win.setup.handover and could_hand_over(deal) and len(moves) == 1
                if (moves and not by_handover) or kind == "other-tokens":
                    yield self._repair(kind, together(*_drafted(deal, win.setup)), win, moves)
                return
        # The rulebook's free replacement is only for a loss that the crew could not have avoided.
        if not deal.edition.task_cards or (deal.signal and win_of(reopened(deal), clock)):
            return
        if found := set_ups.replacement(start, self._blamed, clock):
            number, win = found
            old, new = task_name(deal.tasks[number]), task_name(win.setup.tasks[number])
            said = say("repair.replace-task", task=old, spare=new)
            if changes := _drafted(deal, win.setup):
                said = together(said, say("repair.then", changes=together(*changes)))
            yield self._repair("replace-task", said, win, [number])

    def other_roles(self) -> Iterator[Repair]:
        deal = self._deal
        chosen = SPECIAL in self._core and deal.roles
        if chosen and (win := win_of(replace(deal, roles=()), self._clock)):
            said = say("repair.other-roles", players=map(deal.player, win.setup.roles))
            yield self._repair("other-roles", said, win)

    def signal(self) -> Iterator[Repair]:
        deal = self._deal
        # A stated draw came after the passes, and may not fit others.
        if deal.distress is True or (deal.signal and deal.draws):
            return
        solver = Solver(replace(deal, distress=True), self._clock)
        if not (win := set_ups.won(solver)):
            return
        if not win.setup.distress:
            yield self._repair("distress", say("repair.no-signal"), win)
            return
        win, key = key_pass(solver, win)
        signal = win.setup.distress
        assert signal
        passes = [
            say("repair.passes", player=deal.player(seat), card=card)
            for seat, card in enumerate(signal.cards)
        ]
        said, matters = say("repair.distress", direction=signal.direction, passes=passes), None
        if key:
            must = len(key.winning) <= len(key.losing)
            cards, player = key.winning if must else key.losing, deal.player(key.seat)
            matters = say("repair.pass-matters", player=player, cards=cards, must=must)
        yield self._repair("distress", together(said, matters), win)

    def other_predictions(self) -> Iterator[Repair]:
        for number in self._blamed:
            if (task := self._deal.tasks[number]).prediction is not None:
                tasks = list(self._deal.tasks)
                tasks[number] = replace(task, prediction=None)
                if win := win_of(replace(self._deal, tasks=tuple(tasks)), self._clock):
                    said = _prediction(win.setup.tasks[number])
                    yield self._repair("other-prediction", said, win, [number])

    def given_tasks(self) -> Iterator[Repair]:
        deal = self._deal
        for number in self._blamed:
            task = deal.tasks[number]
            for seat in range(deal.seats) if task.owner is not None else ():
                try:
                    other = with_task(deal, number, replace(task, owner=seat))
                    win = seat != task.owner and win_of(other, self._clock)
                except DealError:
                    continue  # the rest of the draft could not follow
                if not win:
                    continue
                owners = {n: each.owner or 0 for n, each in enumerate(win.setup.tasks)}
                said, allowed = _give(deal, number, [seat]), set_ups.can_share(self._start, owners)
                if allowed or not deal.draft.handed_over:  # or it would pass for a second one
                    yield self._repair(
                        "give-task", said, win, [number], owner=seat, allowed=allowed
                    )

    def dropped_tokens(self) -> Iterator[Repair]:
        relaxer = self._relaxer
        for demand in sorted(each for each in self._core if each.kind == "token"):
            task = self._deal.tasks[demand.number]
            if win := relaxer.win(relaxer.everything - {demand}):
                said = say("repair.drop-token", token=terms.token(task.token or ""), card=task.card)
                yield self._repair("drop-token", said, win, [demand.number], allowed=False)

    def most_tasks(self) -> Iterator[Repair]:
        """Leaves out the fewest tasks that break every known clash, until no clash is left."""
        relaxer, clashes = self._relaxer, [self._core]
        tasks = [demand for demand in relaxer.demands if demand.kind == "task"]
        for size in range(1, len(tasks)):
            for left_out in combinations(tasks, size):
                if not self._clock.left:
                    raise OutOfTime
                if any(clash.isdisjoint(left_out) for clash in clashes):
                    continue
                kept = relaxer.everything - set(left_out)
                if win := relaxer.win(kept):
                    missed = [task_name(self._deal.tasks[demand.number]) for demand in left_out]
                    done = [demand.number for demand in tasks if demand in kept]
                    said = say("repair.most-tasks", done=len(done), all=len(tasks), missed=missed)
                    yield self._repair("most-tasks", said, win, done, allowed=False)
                    return
                clashes.append(relaxer.shrink(relaxer.clash(kept) or frozenset()))
            if any(clash.isdisjoint(tasks) for clash in clashes):
                return
