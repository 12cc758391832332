"""The table of minutes owed, and one child's page of them."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from safeforms.confirming import Confirmation
from sessions.days import A_DAY
from sessions.minutes.forms import OwedForm
from sessions.minutes.ledger import Account, Ledger
from sessions.minutes.periods import Period, period_of, periods
from sessions.minutes.warnings import end_of_periods, owed_between, shortfalls
from sessions.records.filters import SessionFilter, usual_periods
from sessions.records.missed import Miss
from sessions.roster.access import get_child, groups_with
from sessions.roster.directory import Directory
from sessions.roster.minutes_owed import MinutesOwed
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest

ROWS_A_PAGE = 50


@dataclass(frozen=True)
class MinutesRow:
    name: str
    account: Account
    short_earlier: int
    to_make_up: list[Miss]
    is_at_risk: bool


@require_safe
def minutes_table(request: StaffRequest) -> HttpResponse:
    """Show minutes owed. With no dates, it shows this week or month, those at risk first."""
    directory, today = Directory.of(request.user), timezone.localdate()
    form, groups = SessionFilter(request.GET, directory), list(directory.groups)
    context: dict[str, Any] = {"form": form, "periods": usual_periods(today)}
    if not form.is_valid():
        return render(request, "minutes/table.html", context)
    start, end, group = map(form.cleaned_data.get, ("start", "end", "group"))
    days = (start or date.min, end or max(start or today, today)) if start or end else None
    at_risk = set() if days else {each.owed.pk for each in shortfalls(groups, today)}
    all_owed = [
        (owed, directory.label(owed.group_id, owed.child_id), owed.pk in at_risk)
        for owed in owed_between(groups, *(days or (today, today)))
        if not group or directory.label(group, owed.child_id)
    ]
    all_owed.sort(key=lambda each: (not each[2], each[1].casefold()))
    page = Paginator(all_owed, ROWS_A_PAGE).get_page(request.GET.get("page"))
    children = {owed.child_id for owed, _, _ in page}
    first = min((owed.start for owed, _, _ in page), default=today)
    ledger = Ledger(groups, first, days[1] if days else end_of_periods(today), children)
    rows = [
        _row(ledger, owed, days or period_of(owed.per, today), name, is_at_risk)
        for owed, name, is_at_risk in page
    ]
    log_access(request.user, Access.Kind.VIEWED, children, "minutes owed")
    has_unconfirmed = any(row.account.given.is_unconfirmed for row in rows)
    context |= {"page": page, "rows": rows, "has_unconfirmed": has_unconfirmed}
    return render(request, "minutes/table.html", context)


def _row(
    ledger: Ledger, owed: MinutesOwed, days: Period, name: str, is_at_risk: bool
) -> MinutesRow:
    account = ledger.account(owed, *days)
    earlier = ledger.account(owed, owed.start, account.first - A_DAY)
    extra = max(0, account.delivered - account.due)
    to_make_up = ledger.to_make_up(owed.child_id, owed.start, account.last)
    return MinutesRow(name, account, max(0, earlier.remaining - extra), to_make_up, is_at_risk)


@transaction.atomic
def child_minutes(request: StaffRequest, pk: int) -> HttpResponse:
    child, today = get_child(request.user, pk), timezone.localdate()
    groups = groups_with(request.user, child)
    theirs = child.minutes_owed.filter(group__in=groups).order_by("-start")
    owed = MinutesOwed(child=child)
    if wanted := request.GET.get("change"):
        if not (found := [each for each in theirs.all() if str(each.pk) == wanted]):
            messages.warning(request, "Those minutes have been removed.")
            return redirect("minutes:child", pk)
        [owed] = found
    confirmation = Confirmation(request, theirs.filter(pk=owed.pk))
    if owed.pk and "remove" in request.POST:
        if not confirmation.check():
            return redirect(request.get_full_path())
        owed.delete()
        log_access(request.user, Access.Kind.ERASED, [pk], "minutes owed", owed.group_id)
        messages.success(request, "Those minutes are no longer owed.")
        return redirect("minutes:child", pk)
    form = OwedForm(request.POST or None, owed, groups)
    if form.is_valid():
        form.save()
        messages.success(request, "The minutes owed are saved.")
        return redirect("minutes:child", pk)
    _, year_began, _ = usual_periods(today)[0]
    first = min([year_began, *(each.start for each in theirs)])
    last = max([end_of_periods(today), *(each.end for each in theirs)])
    ledger = Ledger(form.groups, first, last, [pk])
    log_access(request.user, Access.Kind.VIEWED, [pk], "minutes owed")
    context = {
        "child": child,
        "name": Directory(groups[:1]).label(form.groups[0], pk),
        "form": form,
        "confirmation": confirmation,
        "terms": [(each, _so_far(ledger, each, today)) for each in theirs],
        "misses": ledger.misses(pk, first, last)[::-1],
    }
    return render(request, "minutes/child.html", context)


def _so_far(ledger: Ledger, owed: MinutesOwed, today: date) -> list[Account]:
    """Return an account for each week or month that has begun, the latest first."""
    begun = (each for each in periods(owed.per, owed.start, owed.end) if each[0] <= today)
    return [ledger.account(owed, *period) for period in begun][::-1]
