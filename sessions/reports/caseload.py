"""The Children page: everybody in a facilitator's groups, once each."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import Max, Sum
from django.http import HttpResponse
from django.shortcuts import render

from safeforms.addresses import search_of
from sessions.records.models import Attendance
from sessions.redaction.words import folded
from sessions.roster.directory import Directory, Member
from sessions.roster.forms import text_input
from sessions.roster.models import Child
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest

CHILDREN_A_PAGE = 50


class CaseloadFilter(forms.Form):
    q = forms.CharField(label="Name, ID, teacher or group", required=False, widget=text_input())
    consent = forms.ChoiceField(choices=[("", "Any"), *Child.Consent.choices], required=False)
    former = forms.BooleanField(label="Past children too", required=False)

    def lets_through(self, places: list[Member]) -> bool:
        child, wanted = places[0].child, self.cleaned_data
        if not (wanted["former"] or any(place.is_active for place in places)):
            return False
        if wanted.get("consent") not in (None, "", child.consent):
            return False
        if not (sought := wanted.get("q")):
            return True
        about = [child.name, child.legal_name, child.student_id, child.teacher]
        text = folded(" ".join([*about, *(place.group.name for place in places)]))
        return all(word in text for word in folded(sought).split())


def children_page(request: StaffRequest) -> HttpResponse:
    directory, form = Directory.of(request.user), CaseloadFilter(search_of(request))
    places = directory.by_child
    form.is_valid()
    children = [theirs[0].child for theirs in places.values() if form.lets_through(theirs)]
    children.sort(key=lambda child: (folded(child.name), child.legal_name, child.pk))
    page = Paginator(children, CHILDREN_A_PAGE).get_page(request.GET.get("page"))
    log_access(request.user, Access.Kind.VIEWED, [child.pk for child in page], "list of children")
    came = Attendance.objects.came().filter(child__in=page, session__group__in=directory.groups)
    totals = came.values("child").annotate(last=Max("session__started_at"), total=Sum("minutes"))
    seen = {row["child"]: row for row in totals}
    rows = [(child, places[child.pk], seen.get(child.pk)) for child in page]
    context = {"form": form, "page": page, "rows": rows, "has_any": bool(places)}
    return render(request, "roster/caseload.html", context)
