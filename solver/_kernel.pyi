class Kernel:
    """kernel/include/crew/crew.h has the calls. One with `seconds` lets other threads run."""

    def call(self, name: str, words: list[int], seconds: float | None = None, /) -> list[int]: ...
