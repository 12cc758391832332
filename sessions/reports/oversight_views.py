from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from sessions.reports.filters import child_field
from sessions.reports.retention import schedule
from sessions.roster.access import children_of
from sessions.roster.directory import Directory
from sessions.staff.models import Access, School, StaffRequest

ROWS_A_PAGE = 50


class AccessFilter(forms.Form):
    kind = forms.ChoiceField(
        label="What was done", choices=[("", "Anything"), *Access.Kind.choices], required=False
    )

    def __init__(self, data: Any, directory: Directory) -> None:
        super().__init__(data)
        self.fields["child"] = child_field(directory)


def access_log(request: StaffRequest) -> HttpResponse:
    directory = Directory.of(request.user)
    form = AccessFilter(request.GET, directory)
    entries = Access.objects.prefetch_related("facilitator").order_by("-pk")
    if not request.user.is_superuser:
        mine = children_of(request.user).values("pk")
        entries = entries.filter(Q(child_id__in=mine) | Q(facilitator=request.user))
    if not form.is_valid():
        entries = entries.none()
    if child_id := form.cleaned_data.get("child"):
        entries = entries.filter(child_id=child_id)
    if kind := form.cleaned_data.get("kind"):
        entries = entries.filter(kind=kind)
    page = Paginator(entries, ROWS_A_PAGE).get_page(request.GET.get("page"))
    names = {member.child.pk: member.label for member in directory.everyone()}
    rows = [(entry, names.get(entry.child_id)) for entry in page]
    context = {"form": form, "page": page, "rows": rows}
    return render(request, "reports/access_log.html", context)


def retention(request: StaffRequest) -> HttpResponse:
    years = School.current().retention_years
    kept = [] if years is None else schedule(Directory.of(request.user), years)
    today = timezone.localdate()
    due = [each for each in kept if each.due_on <= today]
    context = {
        "years": years,
        "page": Paginator(due, ROWS_A_PAGE).get_page(request.GET.get("page")),
        "next": next((each for each in kept if each.due_on > today), None),
    }
    return render(request, "reports/retention.html", context)
