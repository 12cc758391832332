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
from sessions.roster.models import Consent
from sessions.roster.names import name_words
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest

CHILDREN_A_PAGE = 50


class CaseloadFilter(forms.Form):
    q = forms.CharField(label="Name, ID, teacher or group", required=False, widget=text_input())
    consent = forms.ChoiceField(choices=[("", "Any"), *Consent.choices], required=False)
    former = forms.BooleanField(label="Past children too", required=False)

    def lets_through(self, place: Member) -> bool:
        child, wanted = place.child, self.cleaned_data
        if not (wanted["former"] or place.is_active):
            return False
        if wanted.get("consent") not in (None, "", place.membership.consent):
            return False
        if not (sought := wanted.get("q")):
            return True
        about = [child.name, child.nicknames, child.legal_name, child.student_id, child.teacher]
        text = _plain(" ".join([*about, place.group.name]))
        return all(word in text for word in _plain(sought).split())


def _plain(text: str) -> str:
    return folded(" ".join(name_words(text)))


def children_page(request: StaffRequest) -> HttpResponse:
    directory, form = Directory.of(request.user), CaseloadFilter(search_of(request))
    places = directory.by_child
    form.is_valid()
    children = [each[0].child for each in places.values() if any(map(form.lets_through, each))]
    children.sort(key=lambda child: (folded(child.name), child.legal_name, child.pk))
    page = Paginator(children, CHILDREN_A_PAGE).get_page(request.GET.get("page"))
    log_access(request.user, Access.Kind.VIEWED, [child.pk for child in page], "list of children")
    came = Attendance.objects.came().filter(child__in=page, session__group__in=directory.groups)
    totals = came.values("child").annotate(last=Max("session__started_at"), total=Sum("minutes"))
    seen = {row["child"]: row for row in totals}
    rows = [(child, places[child.pk], seen.get(child.pk)) for child in page]
    context = {"form": form, "page": page, "rows": rows, "has_any": bool(places)}
    return render(request, "roster/caseload.html", context)
