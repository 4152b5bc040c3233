"""The answers that the app shows. A slow one comes in parts, each of which names the next.

So no question is long, the page can show progress, and to cancel is to stop asking.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeAlias

import crew
from crew.cli.app.api.games import GameJson, QuestionJson, deal_of, game_of
from crew.cli.questions import Options, ask
from crew.cli.report import lines, story
from crew.cli.report.answers import report_of
from crew.cli.report.opening import opening
from crew.cli.report.reasons import RESCUES
from crew.cli.report.records import Headline, Report, Said
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.errors import DealError, InternalFault
from crew.model.formats.json_reader import deal_from_json
from crew.model.formats.json_writer import Json, deal_to_json, to_json
from crew.model.game import Game
from crew.model.hidden.knowledge import knowledge_of
from crew.model.language.message import Message, say
from crew.model.language.render import Sentence
from crew.model.missions.objectives import Demand
from crew.model.position import seated
from crew.model.referee.setup import owners_warning, with_setup
from crew.solver.advice.answers import FairCard
from crew.solver.analysis.answers import Explanation, Repair, Review
from crew.solver.analysis.draft import reopened
from crew.solver.analysis.review import unplayed
from crew.solver.analysis.why.repairs import rescues
from crew.solver.clock import Clock

PART_SECONDS, FIRST_SECONDS, MOST_SECONDS = 0.3, 1, 20
SAMPLES = 100  # half the usual, since a phone is slow
# What the list of games and the logbook keep of an answer.
Finding: TypeAlias = Literal[
    "winnable", "unwinnable", "unavoidable", "won", "blunder", "draft", "draw", "unknown"
]


class Tab(NamedTuple):
    ask: str
    title: Message


class Rescue(NamedTuple):
    """A rescue. The page adds its `text` to the headline that its `question` gets."""

    text: Said
    question: QuestionJson


class Retry(NamedTuple):
    """A card of a game among advisers, from before which it may be played again."""

    text: Message
    card: Card
    better: Card | None  # than a mistake


class Next(NamedTuple):
    """The question that goes on, what it is doing, and what part of the work is done, if known."""

    question: QuestionJson
    doing: Message
    done: float | None = None


class Part(NamedTuple):
    """`games` has the game of each line of the report that can be played on from."""

    report: Report | None = None
    games: dict[str, GameJson] | None = None
    rescues: Sequence[Rescue] = ()
    next: Next | None = None
    finding: Finding | None = None
    retries: Sequence[Retry] = ()


def asked(question: str, deal: Deal, seconds: float = MOST_SECONDS, **options: Any) -> Any:
    return ask(deal, Options(question, time_limit=seconds, **options))


def views_of(deal: Deal) -> list[Tab]:
    asks = ["review", "fair"] if deal.played else ["verdict"]
    asks += ["owners"] * bool(deal.tasks and not deal.hidden)
    return [Tab(ask, say(f"door.view.{ask}")) for ask in asks]


def _longer(ask: str, game: Json, seconds: float) -> Part | None:
    if seconds >= MOST_SECONDS:
        return None
    question = {"ask": ask, "game": game, "seconds": min(5 * seconds, MOST_SECONDS)}
    return Part(next=Next(question, say("door.doing.longer")))


def _games(deal: Deal, start: Deal | None, result: crew.Result | None) -> Json:
    if deal.hidden:
        if not (whole := knowledge_of(deal).whole):
            return {}
        deal = whole
    games = {} if deal.open_choices() else dict.fromkeys(("played", "why"), game_of(deal, "puzzle"))
    if result and result.setup and result.line is not None:
        games["win"] = game_of(_played_out(start or deal, result.setup, result.line), "puzzle")
    return games


def _played_out(deal: Deal, setup: crew.Setup, line: Sequence[Sequence[str]]) -> Deal:
    fresh = replace(deal, played=(), communications=())
    return replace(with_setup(fresh, setup), played=tuple(chain(*line)))


def verdict(game: Json, seconds: float = FIRST_SECONDS) -> Part:
    deal = deal_of(game)
    samples = SAMPLES if deal.hidden else None
    result = asked("solve", deal, min(seconds, MOST_SECONDS), samples=samples)
    undecided = result.odds.undecided if result.odds else result.verdict == "unknown"
    if undecided and (longer := _longer("verdict", game, seconds)):
        return longer
    part = Part(report_of(deal, result), _games(deal, None, result.rescue or result))
    part = part._replace(finding=result.verdict)
    if result.verdict == "unwinnable" and not deal.hidden:
        return part._replace(next=Next({"ask": "why", "game": game}, say("door.doing.why")))
    return part


def why(game: Json) -> Part:
    deal = deal_of(game)
    found = asked("why", deal)
    if found.core is None:
        return Part()
    part = _with_rescues(Part(report_of(deal, found), _games(deal, None, None)), game, deal, found)
    if part.report and any(repair.kind == "handover" for repair in found.repairs):
        said = say("door.rescue.needs-handover", count=len(part.report.clash))
        part = part._replace(report=part.report._replace(headline=Headline(said, "unsure")))
    return part._replace(finding="unavoidable" if _unavoidable(deal) else "unwinnable")


def _with_rescues(part: Part, game: Json, deal: Deal, found: Explanation | None) -> Part:
    """Links take the place of the report's list."""
    if not (part.report and found and found.repairs):
        return part
    links = [_link(game, deal, *each) for each in rescues(deal, found.repairs)]
    topics = [topic for topic in part.report.topics if topic.title != RESCUES]
    return part._replace(report=part.report._replace(topics=topics), rescues=links)


def _unavoidable(deal: Deal) -> bool:
    """Whether no set-up wins. A change of the tokens that may have been made could be another."""
    try:
        start = reopened(deal)
    except DealError:
        return False
    lost = asked("solve", start, FIRST_SECONDS).verdict == "unwinnable"
    return lost and (start.tokens_open or not deal.special.token_change)


def _link(game: Json, deal: Deal, text: Said, repair: Repair) -> Rescue:
    waived = []
    if repair.kind == "drop-token":
        waived = [("token", number) for number in repair.tasks]
    elif repair.kind == "most-tasks":
        waived = [("task", n) for n in range(len(deal.tasks)) if n not in repair.tasks]
    won = deal_to_json(_played_out(deal, repair.setup, repair.line))
    return Rescue(text, {"ask": "rescue", "game": game, "changed": won, "waived": waived})


def rescue(game: Json, changed: Json, waived: Sequence[tuple[Any, int]]) -> Part:
    deal, won, demands = deal_of(game), deal_from_json(changed), {Demand(*d) for d in waived}
    replay = Game.opening(won, waived=demands)
    replay.replay(won.played)
    if replay.status != "won":
        raise InternalFault("a rescue does not win")
    whole = all(demand.kind != "task" for demand in demands)
    said = say("door.rescue.won" if whole else "door.rescue.in-part")
    title = say("door.rescue.line", whole=whole)
    ruling = replay.ruling()
    if not whole:  # the referee, who was told to overlook a task, calls it a win
        ruling = replace(ruling, reason=Sentence(say("door.rescue.rest-done")))
    # A task that was replaced, or given against the rules, is on the table from the start.
    replaced = [task.id for task in deal.tasks] != [task.id for task in won.tasks]
    start = replace(won, played=()) if replaced or owners_warning(won) else deal
    line = lines.play(title, start, replay.setup, ruling, 0, waived=demands)
    line = lines.with_former_owners(line, deal.tasks)
    report = opening(won, Headline(said, "good" if whole else "unsure"))._replace(win=line)
    return Part(report, {} if waived else {"win": game_of(won, "puzzle")})


def owners(game: Json) -> Part:
    deal = reopened(deal_of(game))
    return Part(report_of(deal, asked("draft", deal)))


# A fair review comes in many parts, and each needs this.
@lru_cache(maxsize=1)
def _review(deal: Deal) -> Review:
    found: Review = asked("review", deal, samples=SAMPLES if deal.hidden else None)
    return found


def _reviewed(game: Json, deal: Deal, found: Review) -> Part:
    finding: Finding = "unwinnable" if found.outcome == "deal" else found.outcome
    if found.outcome == "deal" and (deal.tokens == "unchanged" or not deal.special.token_change):
        finding = "unavoidable"
    part = Part(report_of(deal, found), _games(deal, found.start, found.result), finding=finding)
    return part if deal.hidden else _with_rescues(part, game, unplayed(deal), found.why)


def review(game: Json) -> Part:
    deal = deal_of(game)
    return _reviewed(game, deal, _review(deal))


def fair(game: Json, judged: Sequence[Json] = (), looked: int = 0) -> Part:
    """The first `looked` cards have been looked at, and gave these `judged` ones."""
    from crew.solver.advice.fair import judge_fairly
    from crew.solver.advice.trial import work_of
    from crew.solver.analysis.mistakes import fair_cards

    deal = deal_of(game)
    found = _review(deal)
    cards, played = [FairCard(**each) for each in judged], len(found.ruling.cards)
    clock = Clock(MOST_SECONDS)
    while looked < played:
        card, work = found.ruling.cards[looked], work_of(SAMPLES, 0, clock, None)
        cards += judge_fairly(deal, [card], found.suspects, work)
        looked += 1
        if clock.elapsed >= PART_SECONDS:
            break
    if looked == played:
        # A reason would lose its card icons on the way through the page, so it is found here.
        wrong = [deal.played[each.index] for each in cards if each.mistake_share]
        work = work_of(SAMPLES, 0, Clock(MOST_SECONDS), None)
        told = {each.index: each for each in fair_cards(deal, wrong, found.suspects, work)}
        cards = [told.get(each.index, each) for each in cards]
        part = _reviewed(game, deal, whole := replace(found, fair=tuple(cards)))
        return _for_the_seat(part, deal, whole, game["me"]) if game["aim"] == "seat" else part
    question = {"ask": "fair", "game": game, "judged": list(map(to_json, cards)), "looked": looked}
    doing = say("door.doing.fair", number=looked + 1, count=played)
    return Part(next=Next(question, doing, looked / played))


def _for_the_seat(part: Part, deal: Deal, found: Review, me: int) -> Part:
    """Among advisers, the player's own cards come first, and may be tried again."""
    players = [story.decider(deal, seat).number for trick in seated(deal) for seat, _ in trick]
    own = [each for each in found.fair or () if players[each.index] == me]
    lost_at = found.blunder.index if found.blunder else len(players)
    retries = [_retry(deal, each, lost_at) for each in own if each.judgement != "sound"]
    if (report := part.report) and not any(each.index == lost_at for each in own):
        wrong, whole = [each.card for each in retries], len(own) == players.count(me)
        said = say("door.seat.own-cards", mistakes=wrong, all=whole)
        report = report._replace(
            headline=Headline(said, "bad" if wrong else "good"),
            remarks=[report.headline.said, *report.remarks],
        )
    return part._replace(report=report, retries=retries)


def _retry(deal: Deal, fair: FairCard, lost_at: int) -> Retry:
    card, trick = deal.played[fair.index], fair.index // deal.seats + 1
    mistake, late = fair.judgement == "mistake", fair.index > lost_at
    said = say("door.seat.retry", card=card, trick=trick, mistake=mistake, late=late)
    return Retry(said, card, fair.best if mistake else None)
