from crew.cli.input import read_deal
from crew.cli.options import Attempt, File, Json, Rules
from crew.cli.questions import Options
from crew.cli.screens import respond


def check(file: File, rules: Rules = None, attempt: Attempt = None, as_json: Json = False) -> None:
    """Example:
    crew check fixtures/lost-game.crew
    """
    respond(read_deal(file, attempt, rules=rules), Options("check"), as_json)
