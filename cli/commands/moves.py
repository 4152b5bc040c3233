from crew.cli.input import read_deal
from crew.cli.options import Attempt, File, Json, Rules, TimeLimit
from crew.cli.questions import Options
from crew.cli.screens import respond
from crew.solver.clock import TIME_LIMIT


def moves(
    file: File,
    time_limit: TimeLimit = TIME_LIMIT,
    rules: Rules = None,
    attempt: Attempt = None,
    as_json: Json = False,
) -> None:
    """Example:
    crew moves fixtures/lost-game-rewound.crew
    """
    respond(read_deal(file, attempt, rules=rules), Options("moves", time_limit=time_limit), as_json)
