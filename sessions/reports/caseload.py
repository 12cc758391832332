"""The Children page: everybody in a facilitator's groups, once each."""

import unicodedata
from collections import defaultdict

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from sessions.records.seen import seen_by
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
        text = _folded(" ".join([*about, *(place.group.name for place in places)]))
        return all(word in text for word in _folded(sought).split())


def children_page(request: StaffRequest) -> HttpResponse:
    places = defaultdict(list)
    for member in Directory.of(request.user).everyone():
        places[member.child].append(member)
    form = CaseloadFilter(request.GET)
    form.is_valid()
    children = [child for child in places if form.lets_through(places[child])]
    children.sort(key=lambda child: (_folded(child.name), child.legal_name, child.pk))
    page = Paginator(children, CHILDREN_A_PAGE).get_page(request.GET.get("page"))
    log_access(request.user, Access.Kind.VIEWED, [child.pk for child in page], "list of children")
    seen = seen_by(request.user)
    rows = [(child, places[child], seen.get(child.pk)) for child in page]
    context = {"form": form, "page": page, "rows": rows, "has_any": bool(places)}
    return render(request, "roster/caseload.html", context)


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
