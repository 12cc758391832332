import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from questions.files.source import UnreadableFile, summarized
from sessions.roster.access import children_of, get_group
from sessions.roster.class_list_forms import ColumnsForm, SourceForm, TickedForm, TickedGroupForm
from sessions.roster.class_lists.reader import WHICH_COLUMN, Listed
from sessions.roster.class_lists.services import add_listed, known_by_id
from sessions.roster.forms import MOST_NAMES_AT_ONCE
from sessions.roster.models import Child
from sessions.roster.names import id_key, in_grade_order
from sessions.staff.models import Facilitator, StaffRequest


class OfferedChild(NamedTuple):
    child: Listed
    value: str
    known: Child | None
    may_be_known: bool

    @property
    def name(self) -> str:
        return (self.known or self.child).name

    @property
    def may_be_another(self) -> bool:
        """Whether the ID is known under a name that has no word in common with this one."""
        if not self.known:
            return False
        ours = f"{self.known.name} {self.known.legal_name}".casefold().split()
        return set(ours).isdisjoint(f"{self.child.name} {self.child.legal_name}".casefold().split())


def class_list(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    """Add the ticked children of a class list to a group, or to a new one."""
    group = None if pk is None else get_group(request.user, pk)
    form = (TickedForm if group else TickedGroupForm)(request.POST or None)
    if form.is_valid():
        children = form.cleaned_data["children"]
        with transaction.atomic():
            if isinstance(form, TickedGroupForm):
                group = form.save(request.user)
            assert group
            add_listed(group, children, request.user)
        count = len(children)
        added = f"Added {count} child{pluralize(count, 'ren')}. The rest of the list was not kept."
        messages.success(request, added)
        return redirect("groups:group", group.pk)
    context = {"group": group, "form": form, "source": SourceForm(), "most": MOST_NAMES_AT_ONCE}
    context |= _listing(form.sent, request.user)
    return render(request, "roster/class_list.html", context)


@require_POST
def read_class_list(request: StaffRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    try:
        if found := SourceForm(request.POST, request.FILES).read():
            columns = context["columns"] = ColumnsForm(request.POST, found.main)
            context |= _listing(found.children(columns.chosen()), request.user)
            context["problems"] = summarized(found.report.problems)
            context["notes"] = summarized(found.report.notes)
    except UnreadableFile as refusal:
        asks = str(refusal) == WHICH_COLUMN
        context["refusal"] = "Which column holds the name? Choose it below." if asks else refusal
    return render(request, "roster/_class_list.html", context)


def _listing(children: Sequence[Listed], facilitator: Facilitator) -> dict[str, Any]:
    known = known_by_id(facilitator) if children else {}
    without_id = children_of(facilitator).filter(student_id="") if children else []
    typed_in = {(child.legal_name or child.name).casefold() for child in without_id}
    return {
        "lines": [
            OfferedChild(
                child,
                json.dumps(child),
                known.get(id_key(child.student_id)),
                may_be_known=bool(typed_in & {child.name.casefold(), child.legal_name.casefold()}),
            )
            for child in children
        ],
        "grades": in_grade_order(child.grade for child in children),
        "teachers": sorted({child.teacher for child in children} - {""}),
    }
