"""Communication in a line of play: a step for each card shown, which stays marked until played."""

from collections.abc import Iterator, Sequence

from crew.cli.report.records import Frame, Shown
from crew.model.deal import Deal
from crew.model.setup import Communication


def showing(deal: Deal, each: Communication) -> str:
    mark = f" as the {each.mark} {deal.edition.suit_name(each.card[0])}" if each.mark else ""
    return f"{deal.name(each.seat)} shows {each.card}{mark}."


def with_shown(
    deal: Deal, frames: Sequence[Frame], communications: Sequence[Communication]
) -> Iterator[Frame]:
    lying: list[Shown] = []
    for frame, following in zip(frames, [*frames[1:], None], strict=True):
        lying = [each for each in lying if each.card in frame.hands[each.seat]]
        yield frame._replace(shown=lying)
        if following and following.fallen == frame.fallen:
            continue  # the set-up, the signal and the draw come first
        for each in communications:
            if (each.trick - 1) * deal.seats == frame.fallen:
                lying = [*lying, Shown(each.seat, each.card, each.mark)]
                yield Frame(
                    f"Before trick {each.trick}",
                    showing(deal, each),
                    frame.hands,
                    frame.columns,
                    frame.face_down,
                    frame.won,
                    frame.tasks,
                    table=[None] * deal.seats,
                    blunder=frame.blunder,
                    fallen=frame.fallen,
                    roles=frame.roles,
                    shown=lying,
                )
