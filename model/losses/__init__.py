"""How a mission was lost: what was asked, and then what happened.

A sentence uses only what the scoresheet knows. Of the tricks before the latest, it uses nothing
that depends on the order of their cards, since any of them may be a pile.
"""
