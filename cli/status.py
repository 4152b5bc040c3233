"""Exit statuses."""

BAD_INPUT = 2
UNKNOWN = 3
FAULT = 70
INTERRUPTED = 130
BROKEN_PIPE = 141  # what a shell reports for SIGPIPE

# By a result's verdict or a ruling's status.
STATUS = {
    "winnable": 0,
    "won": 0,
    "open": 0,
    "unwinnable": 1,
    "lost": 1,
    "illegal": 1,
    "unknown": UNKNOWN,
}
