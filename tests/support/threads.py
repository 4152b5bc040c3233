"""Using the kernel from two threads at once."""

import threading
import time

from crew.solver.clock import Clock


def refusals_during(run, uses):
    """Each use's error while another thread is in `run`. The first use must be a harmless one."""
    refused = {}
    thread = threading.Thread(target=run, args=[Clock(1)])
    thread.start()
    while thread.is_alive() and len(refused) < len(uses):
        # The others would disturb a thread that has yet to start.
        for name in uses if refused else list(uses)[:1]:
            try:
                uses[name]()
            except RuntimeError as error:
                refused[name] = str(error)
        time.sleep(0.001)
    thread.join()
    return refused
