"""A deal and an answer for each kind of report. Rare answers are real ones, changed by hand."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache

import crew
from crew.solver.analysis.answers import Allocations, Candidate
from support.command import ROOT
from support.forgetting import forgotten, small_game
from support.games import random_game
from support.small_deals import small_deal

HANDS = "deck: partial\nAda: P9 B1 R4\nBen: P1 P2 B2\nCy: P5 B7 B8\n"
SEA = "game: deep-sea\n" + HANDS
