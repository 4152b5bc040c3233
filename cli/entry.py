"""What the `crew` script runs. It imports little, so that it soon has Ctrl-C in hand."""

import gc
import os
import signal


def _leave(*_: object) -> None:
    os._exit(128 + signal.SIGINT)


def run() -> int:
    """`main`, with a quiet end on Ctrl-C before and after it, when there is nothing to tidy."""
    usual = signal.getsignal(signal.SIGINT)
    # A shell makes a background job ignore the signal.
    abrupt = _leave if usual is signal.default_int_handler else usual
    signal.signal(signal.SIGINT, abrupt)
    gc.disable()  # until the command is loaded, which makes many objects and little garbage
    from crew.cli.main import main

    try:
        signal.signal(signal.SIGINT, usual)
        status = main()
        gc.freeze()  # or Python would walk every object once more as it exits
        signal.signal(signal.SIGINT, abrupt)
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, abrupt)
        return 128 + signal.SIGINT
    return status
