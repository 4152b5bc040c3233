"""The report on any answer. A verdict, the usual one, does not wait for the others to load."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

import crew
from crew.cli.report import lines
from crew.cli.report.opening import ruling_report, warning
from crew.cli.report.premises import deck_remarks, with_premises
from crew.cli.report.records import Report
from crew.cli.report.result import result_report
from crew.model.answers import Result, Ruling
from crew.model.deal import Deal
from crew.model.referee.setup import owners_warning

if TYPE_CHECKING:
    from crew.solver.advice.answers import Advice
    from crew.solver.analysis.answers import DraftTable, Explanation, Moves, Review

_Open: TypeAlias = "Result | Ruling | Moves | Review | DraftTable | Explanation"
Answer: TypeAlias = "_Open | Advice"


def report_of(deal: Deal, answer: Answer) -> Report:
    match answer:
        case Result():
            report = _report_of(deal, answer)
            if not deal.begun and (slip := owners_warning(deal)):
                report = report._replace(warnings=[warning(slip)])
            return with_premises(report, deal, answer.wins_if)
        case crew.Advice():  # which says itself what its player does not know
            from crew.cli.report.advice import advice_report

            report = advice_report(answer)
            return report._replace(remarks=[*deck_remarks(deal), *report.remarks])
    found = answer.result if isinstance(answer, crew.DraftTable) else answer
    return with_premises(_report_of(deal, answer), deal, getattr(found, "wins_if", ()))


def _report_of(deal: Deal, answer: _Open) -> Report:
    match answer:
        case Result(odds=None) | Ruling() if not deal.hidden:
            pass  # before the next case loads `Review`
        case crew.Review(fair=fair) if fair is not None:
            from crew.cli.report.fairness import with_fairness

            return with_fairness(_report_of(deal, replace(answer, fair=None)), deal, answer)
        case Result() | Ruling() | crew.Review() if deal.hidden or getattr(answer, "odds", None):
            from crew.cli.report.doubts import hidden_report

            return hidden_report(deal, answer, _open_report)
    return _open_report(deal, answer)


def _open_report(deal: Deal, answer: _Open) -> Report:
    if isinstance(answer, Result):
        return result_report(deal, answer)
    if isinstance(answer, Ruling):
        return ruling_report(deal, answer, lines.played(deal, answer))
    from crew.cli.report.analyses import analysis_report

    return analysis_report(deal, answer)
