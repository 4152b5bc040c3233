"""Small deals, one for each kind of argument."""

import crew

DEALS = {
    "too few discards": """Ada: P7 B7 B1; Ben: P9 P3 B8; Cy: P2 B9 B3
        task: P7 Ada; task: P2 Cy""",
    "the owner lacks the card": """game: deep-sea; Ada: P6 B1; Ben: P2 B2; Cy: P3 B3
        task: win-with-6 Ben""",
    "a card that nothing can beat": """game: deep-sea; Ada: R4 B1; Ben: R1 B2; Cy: P3 B3
        task: no-subs Ada""",
    "two cards of one hand": """game: deep-sea; Ada: R1 P7; Ben: P2 B2; Cy: P3 B3
        task: win-p7-with-sub Ada""",
    "the lead cannot be lost": """Ada: P9 P8 B9; Ben: P2 P4 B2; Cy: P3 B3 B4
        objective: Cy wins at least 1 trick""",
    "a card under another": """Ada: P9 B9; Ben: P2 B2; JARVIS: P5/B5
        task: B5 Ada [1]; task: P5 Ada [2]""",
    "the trick on the table": """Ada: P5 B1; Ben: P2 B2; Cy: P3 R1
        task: P5 Cy; played: P5""",
    "open owners": """mission: 33; Ada: P9 P8 B9; Ben: P2 P4 B2; Cy: P3 B3 B4""",
}


def deal_of(name):
    lines = DEALS[name].replace(";", "\n")
    return crew.parse(f"deck: partial\nleader: Ada\n{lines}")
