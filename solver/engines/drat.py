"""The SAT engine with a proof. This is all that knows how python-sat keeps one.

CaDiCaL writes it to a temporary file through a C stream, and nobody looks at the errors.
"""

import ctypes
import errno
import os
import tempfile
from contextlib import suppress

import pysolvers

from crew.model.errors import EngineUnavailable
from crew.model.formats.saving import WriteFailed
from crew.model.language.message import say
from crew.model.language.render import Sentence
from crew.solver.clock import Clock
from crew.solver.engines.sat import Sat
from crew.solver.problem import Outcome


def prove(sat: Sat, clock: Clock) -> tuple[Outcome, str]:
    """Run `sat`, which keeps a proof. A loss comes with all of its DRAT text, or an `OSError`."""
    if not hasattr(pysolvers, "flushpr"):
        raise EngineUnavailable(say("proof.old-library"))
    try:
        outcome = sat.run(clock)
    finally:
        # Or C flushes it on exit, into whichever file has that descriptor by then.
        pysolvers.flushpr(sat.solver.prfp)
    if outcome is not False:
        return outcome, ""
    if not all(sat.encoding.formula.clauses):  # CaDiCaL does not derive an empty clause it is given
        return False, "0\n"
    if not _write_failed(sat.solver.prfp) and _ends_in_a_whole_step(sat):
        # A damaged trace fails an assertion there, and a short one lacks the empty clause.
        with suppress(AssertionError, ValueError):
            steps = sat.solver.get_proof()
            # CaDiCaL may go on after the empty clause, and checkers want it last.
            return False, "".join(f"{step}\n" for step in steps[: steps.index("0") + 1])
    raise WriteFailed(errno.EIO, Sentence(say("proof.cut-short")), tempfile.gettempdir())


def _ends_in_a_whole_step(sat: Sat) -> bool:
    """python-sat would read the stump of a step as the empty clause."""
    trace = sat.solver.prfile
    trace.seek(max(0, trace.seek(0, os.SEEK_END) - 1))
    return bool(trace.read() == b"\0")


def _write_failed(stream: object) -> bool:
    """Only the stream knows of a gap, left by a disk that was full for a while."""
    if os.name != "posix":
        return False
    unwrap = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    address = unwrap(("PyCapsule_GetPointer", ctypes.pythonapi))(stream, None)
    return bool(ctypes.CDLL(None).ferror(ctypes.c_void_p(address)))
