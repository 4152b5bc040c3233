"""A deal and an answer for each kind of report. Rare answers are real ones, changed by hand."""



HANDS = "deck: partial\nAda: P9 B1 R4\nBen: P1 P2 B2\nCy: P5 B7 B8\n"
SEA = "game: deep-sea\n" + HANDS
