import re

from django.http import HttpResponse
from django.shortcuts import render

from sessions.records.models import Rating
from sessions.redaction.check import NameCheck
from sessions.redaction.copies import every_name
from sessions.reports.results import charts
from sessions.reports.results.changes import Changes, changes_in
from sessions.reports.results.taking_part import goals_of, taking_part
from sessions.roster.access import get_group
from sessions.roster.names import in_grade_order
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, School, StaffRequest

# "Sam's group" may outlast our knowing Sam.
SOMEBODYS = re.compile(r"\w['’]s\b", re.IGNORECASE)


def results(request: StaffRequest, pk: int) -> HttpResponse:
    group = get_group(request.user, pk)
    finder = every_name(pk, request.user)
    check = NameCheck(finder)
    changes, part = changes_in(group, check.clean_general), taking_part(group)
    goals = goals_of(group)
    title_has_a_name = bool(
        finder.find(group.name, near_misses=True) or SOMEBODYS.search(group.name)
    )
    context = {
        "group": group,
        "title": "" if title_has_a_name or "untitled" in request.GET else group.name,
        "title_has_a_name": title_has_a_name,
        "school": School.current(),
        "part": part,
        "grades": in_grade_order(map(check.clean_general, part.grades)),
        "goals": goals,
        "changes": changes,
        "raters": [
            (Rating.Rater(rater), change, charts.shares(change))
            for rater, change in changes.by_rater.items()
        ],
        "items": [(row, charts.shifts(row, changes.by_rater)) for row in changes.items],
        "counts": [
            (row, change, charts.bars(change))
            for row in changes.counts
            for change in row.by_rater.values()
        ],
        "is_roomy": _fits_in_larger_type(changes),
        "ticks": charts.TICKS,
        "any_is_reworded": any(row.is_reworded for row in changes.items + changes.counts),
        "too_few": any(each.too_few for each in (part, goals, changes)),
        "maybe_names": check.passed_over,
    }
    children = changes.children | {child.pk for child in part.children}
    log_access(request.user, Access.Kind.VIEWED, children, "group results, without names", pk)
    return render(request, "reports/results/page.html", context)


def _fits_in_larger_type(changes: Changes) -> bool:
    is_short = all(len(row.text) <= 60 for row in changes.items + changes.counts)
    return is_short and len(changes.items) <= 5 and len(changes.counts) <= 2
