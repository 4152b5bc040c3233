"""What is wrong with a record. Whether its cards are legally played is for the referee."""

from crew.model.errors import DealError
from crew.model.faults import choices, play, table, tasks
from crew.model.record import Record

# Each of these leans on those before it.
_FOUNDATIONS = (table.check_hands, table.check_commander, table.check_mission, tasks.check_tasks)
# Each of these is on one field, and so is skipped if that is empty.
_PARTS = (
    ("tokens", choices.check_token_change),
    ("roles", choices.check_roles),
    ("distress", choices.check_signal),
    ("handover", choices.check_handover),
    ("draws", choices.check_draws),
    ("played", play.check_played),
    ("communications", play.check_communications),
    ("objectives", tasks.check_objectives),
    ("rules", table.check_rules),
    ("tasks", choices.check_owners),
    ("piles", play.check_piles),
    ("lacks", play.check_lacks),
)


def faults(record: Record) -> list[DealError]:
    """Each with its `code` and `place`: the first of the foundations, or the first of each part."""
    try:
        for check in _FOUNDATIONS:
            check(record)
    except DealError as fault:
        return [fault]
    found, fields = [], vars(record)
    for name, check in _PARTS:
        if fields[name]:
            try:
                check(record)
            except DealError as fault:
                found.append(fault)
    return found
