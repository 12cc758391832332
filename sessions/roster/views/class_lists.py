from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from questions.files.source import UnreadableFile, summarized
from sessions.roster.access import get_group
from sessions.roster.class_list_forms import ColumnsForm, SourceForm, TickedForm, TickedGroupForm
from sessions.roster.class_lists.matching import Matcher
from sessions.roster.class_lists.reader import WHICH_COLUMN
from sessions.roster.class_lists.services import add_listed
from sessions.roster.class_lists.ticks import Line, Tick
from sessions.roster.forms import MOST_NAMES_AT_ONCE
from sessions.roster.names import in_grade_order
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, Facilitator, StaffRequest


def class_list(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    """Add the ticked children of a class list to a group, or to a new one."""
    group = None if pk is None else get_group(request.user, pk)
    form = (TickedForm if group else TickedGroupForm)(request.POST or None, Matcher(request.user))
    if form.is_valid():
        children = form.cleaned_data["children"]
        with transaction.atomic():
            if isinstance(form, TickedGroupForm):
                group = form.save(request.user)
            assert group
            add_listed(group, children)
        count = len(children)
        added = f"Added {count} child{pluralize(count, 'ren')}"
        if known := sum(line.same_as is not None for line in children):
            added += f", of whom {known} {pluralize(known, 'was,were')} yours already"
        messages.success(request, f"{added}. The rest of the list was not kept.")
        return redirect("groups:group", group.pk)
    context = {"group": group, "form": form, "source": SourceForm(), "most": MOST_NAMES_AT_ONCE}
    context |= _listing(form.lines, request.user)
    return render(request, "roster/class_list.html", context)


@require_POST
def read_class_list(request: StaffRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    try:
        if found := SourceForm(request.POST, request.FILES).read():
            columns = context["columns"] = ColumnsForm(request.POST, found.main)
            rows, matcher = found.children(columns.chosen()), Matcher(request.user)
            lines = [Line(Tick(row), matcher.matches(row)) for row in rows]
            context |= _listing(lines, request.user)
            context["problems"] = summarized(found.report.problems)
            context["notes"] = summarized(found.report.notes)
    except UnreadableFile as refusal:
        asks = str(refusal) == WHICH_COLUMN
        context["refusal"] = "Which column holds the name? Choose it below." if asks else refusal
    return render(request, "roster/_class_list.html", context)


def _listing(lines: Sequence[Line], reader: Facilitator) -> dict[str, Any]:
    shown = {match.child.pk for line in lines for match in line.matches}
    log_access(reader, Access.Kind.VIEWED, shown, "match in a class list")
    return {
        "lines": lines,
        "grades": in_grade_order(line.row.grade for line in lines),
        "teachers": sorted({line.row.teacher for line in lines} - {""}),
    }
