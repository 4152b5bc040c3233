"""The most memory that this process has held."""

import sys
from contextlib import suppress


def peak_memory() -> int | None:
    """The peak resident size in bytes, or None if the system does not tell."""
    if sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS: two 32-bit fields, then eight sizes, the peak first.
        counters = (ctypes.c_size_t * (8 + 8 // ctypes.sizeof(ctypes.c_size_t)))()
        ask, this_process = ctypes.windll.kernel32.K32GetProcessMemoryInfo, ctypes.c_void_p(-1)
        return int(counters[-8]) if ask(this_process, counters, ctypes.sizeof(counters)) else None
    import resource

    # On Linux, getrusage includes the peak of the process that started this one.
    with suppress(OSError), open("/proc/self/status", "rb") as status:
        for line in status:
            if line.startswith(b"VmHWM:"):
                return int(line.split()[1]) * 1024
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit or None
