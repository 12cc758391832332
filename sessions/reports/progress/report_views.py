"""Progress reports: the list, one child's status and comments, and printing."""

from collections import defaultdict
from datetime import date
from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from sessions.records.filters import SessionFilter, usual_periods
from sessions.records.identity import identify
from sessions.records.phrasing import day
from sessions.redaction.copies import check_for, checks_for
from sessions.redaction.forms import ChoicesForm
from sessions.reports.progress.report import goals_between, pages_for, served
from sessions.reports.progress.reviews import ReviewForm, reviews_between
from sessions.roster.access import get_child, groups_with
from sessions.roster.directory import Directory, Member
from sessions.roster.models import Child
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, School, StaffRequest


class ReportFilter(SessionFilter):
    """The school year so far, unless other dates are given."""

    def __init__(self, request: StaffRequest, directory: Directory) -> None:
        _, start, end = usual_periods(timezone.localdate())[0]
        usual = {"start": start.isoformat(), "end": end.isoformat()}
        super().__init__(usual | {k: v for k, v in request.GET.items() if v}, directory)
        self.groups = list(directory.groups)

    def days(self) -> tuple[date, date]:
        return self.cleaned_data["start"], self.cleaned_data["end"]

    @property
    def period(self) -> str:
        return " to ".join(map(day, self.days()))

    def caseload(self) -> list[Member]:
        """Each child once, by name."""
        wanted, chosen = served(self.groups, *self.days()), set(self.scope().groups)
        members = (each for each in self.directory.everyone() if each.group.pk in chosen)
        once = {each.child.pk: each for each in members if each.child.pk in wanted}
        return sorted(once.values(), key=lambda each: each.label.casefold())


@require_safe
def progress_reports(request: StaffRequest) -> HttpResponse:
    form = ReportFilter(request, Directory.of(request.user))
    context: dict[str, Any] = {"form": form, "periods": usual_periods(timezone.localdate())}
    if form.is_valid():
        goals = goals_between(form.groups, *form.days())
        reviews, has_status = reviews_between(goals, *form.days()), defaultdict(list)
        for goal, child in goals.values_list("pk", "child"):
            has_status[child].append(goal in reviews and bool(reviews[goal].status))
        listed = {each.child.pk: each for each in form.caseload()}
        context["rows"] = [
            (each, len(has_status[pk]), has_status[pk].count(False)) for pk, each in listed.items()
        ]
        log_access(request.user, Access.Kind.VIEWED, listed, "list of progress reports")
    return render(request, "reports/progress_report/list.html", context)


@transaction.atomic
def write_report(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    dates = ReportFilter(request, Directory(groups_with(request.user, child)))
    context: dict[str, Any] = {"child": child, "dates": dates, "school": School.current()}
    if dates.is_valid():
        first, last = dates.days()
        [page] = pages_for([child], dates.groups, first, last)
        forms = [
            ReviewForm(request.POST or None, part.goal, part.then.text, part.review)
            for part in page.goals
        ]
        if request.POST and all(form.is_valid() for form in forms):
            for form in forms:
                form.save(request.user, max(first, min(last, timezone.localdate())))
            ChoicesForm(request.POST).save(child)
            return _after_saving(request, child)
        check = check_for(child, request.user)
        page.clean(check)
        check.remember()
        log_access(request.user, Access.Kind.VIEWED, [pk], "progress report")
        context["held_goals"] = len(forms) - len(page.goals)
        context |= {"page": page, "forms": forms, "check": check, "period": dates.period}
    return render(request, "reports/progress_report/write.html", context)


def _after_saving(request: StaffRequest, child: Child) -> HttpResponse:
    then, query = request.POST.get("then"), request.GET
    if then == "print":
        return redirect(reverse("reports:print-progress-report", args=[child.pk], query=query))
    if then != "next":
        messages.success(request, "Saved. Read the page below before you print it.")
        return redirect(request.get_full_path())
    messages.success(request, f"The report for {identify(child, request.user).label} is saved.")
    form = ReportFilter(request, Directory.of(request.user))
    if form.is_valid():
        has_goals = set(goals_between(form.groups, *form.days()).values_list("child", flat=True))
        in_order = [each.child.pk for each in form.caseload() if each.child.pk in has_goals]
        if following := dict(pairwise(in_order)).get(child.pk):
            return redirect(reverse("reports:progress-report", args=[following], query=query))
    return redirect(reverse("reports:progress-reports", query=query))


@require_safe
def print_reports(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    child = get_child(request.user, pk) if pk else None
    directory = Directory(groups_with(request.user, child)) if child else Directory.of(request.user)
    form = ReportFilter(request, directory)
    if not form.is_valid():
        return write_report(request, pk) if pk else progress_reports(request)
    children: list[Child] = [child] if child else [each.child for each in form.caseload()]
    pages = pages_for(children, form.groups, *form.days())
    checks = checks_for(
        children, request.user, None if child else {p.child.pk: p.words for p in pages}
    )
    for page in pages:
        page.clean(checks[page.child.pk])
        checks[page.child.pk].remember(only_new=not child)
    waiting = [each for each in children if checks[each.pk].undecided]
    if child and waiting:
        messages.warning(request, "Answer “Is this a child?” below, and then print.")
        return redirect(reverse("reports:progress-report", args=[pk], query=request.GET))
    pages = [page for page in pages if page.child not in waiting]
    going = [page.child.pk for page in pages]
    log_access(request.user, Access.Kind.EXPORTED, going, "progress report, to print")
    context = {
        "child": child,
        "pages": pages,
        "waiting": [directory.by_child[each.pk][0] for each in waiting],
        "period": form.period,
        "school": School.current(),
    }
    return render(request, "reports/progress_report/print.html", context)
