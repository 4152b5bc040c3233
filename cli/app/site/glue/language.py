"""Has the questions answered in the language of the page."""

from collections.abc import Callable

from crew.cli.app.api import door
from crew.model.language.render import Language, speaking


def door_in(code: str) -> Callable[[str], str]:
    language = Language(code)

    def answer(text: str) -> str:
        with speaking(language):
            return door.answer(text)

    return answer
