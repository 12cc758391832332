"""Each export has a preview, which shows the names it found. `?as=` asks for the thing itself."""

import re
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sessions.records.access import get_session, sessions_of
from sessions.records.exports import documents
from sessions.records.exports.documents import Document
from sessions.records.exports.forms import ChoicesForm, RangeForm
from sessions.records.exports.plain_text import as_text
from sessions.records.exports.withheld import withheld
from sessions.records.names import NameFinder
from sessions.records.names.check import NameCheck, finder_for
from sessions.records.notes.access import get_visit
from sessions.records.notes.autosave import fingerprint
from sessions.records.notes.blocks import freeze
from sessions.records.notes.visits import visits
from sessions.roster.access import get_child
from sessions.roster.models import Group
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest

WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
FORMS = ("print", "word")


class Export:
    """A document as the facilitator's choices leave it."""

    def __init__(self, whole: Document, finder: NameFinder, choices: ChoicesForm) -> None:
        choices.is_valid()
        self.check = NameCheck(finder, choices.cleaned_data["overruled"])
        keys = set(choices.cleaned_data["held_back"])
        self.document = whole.cleaned(self.check, keys)
        blocks = (block for part in whole.parts for block in part.blocks)
        self.held_back = list({b.source: b for b in blocks if b.source in keys}.values())

    def text(self) -> str:
        return as_text(self.document)

    def fingerprint(self) -> str:
        return fingerprint([freeze(part.blocks) for part in self.document.parts])


@require_safe
def export_note(request: StaffRequest, pk: int, child_pk: int) -> HttpResponse:
    visit = get_visit(request.user, get_session(request.user, pk), child_pk)
    finder = finder_for(visit.child, request.user)
    export = Export(documents.note_document(visit, finder), finder, ChoicesForm(request.GET))
    if (form := request.GET.get("as")) in FORMS:
        return _hand_over(request, export, form)
    return _preview(request, export, "note", {"session": visit.session})


@require_safe
def export_child(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    choices = RangeForm(request.GET)
    finder = finder_for(child, request.user)
    found = visits(child, choices.narrow(sessions_of(request.user))) if choices.is_valid() else []
    with_answers = choices.cleaned_data["with_answers"]
    whole = documents.range_document(child, found, finder, with_answers=with_answers)
    export = Export(whole, finder, choices)
    if found and (form := request.GET.get("as")) in FORMS:
        return _hand_over(request, export, form)
    return _preview(request, export, "range", {"form": choices})


@require_http_methods(["GET", "HEAD", "POST"])
def records_request(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    finder = finder_for(child, request.user)
    found = visits(child, sessions_of(request.user))
    goals = list(child.goals.filter(group__in=Group.objects.led_by(request.user)).order_by("pk"))
    whole = documents.request_document(child, found, goals, finder)
    export = Export(whole, finder, ChoicesForm(request.GET))
    problem = ""
    if (form := request.POST.get("as")) in FORMS:
        if "read" not in request.POST:
            problem = "Read the preview, and check the box at its end."
        elif request.POST["read"] != export.fingerprint():
            problem = "The record changed while you were reading. Read it over and confirm again."
        else:
            return _hand_over(request, export, form, what="records request")
    context = {"withheld": withheld(child, found, request.user), "problem": problem}
    return _preview(request, export, "request", context)


@require_POST
def copied(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    log_access(request.user, Access.Kind.EXPORTED, [child.pk], "copied as text")
    return HttpResponse(status=204)


def _preview(
    request: StaffRequest, export: Export, template: str, context: dict[str, Any]
) -> HttpResponse:
    child = export.document.child
    log_access(request.user, Access.Kind.VIEWED, [child.pk], "preview of an export")
    context |= {"export": export, "child": child}
    return render(request, f"records/exports/{template}.html", context)


def _hand_over(
    request: StaffRequest, export: Export, form: str | None, what: str = ""
) -> HttpResponse:
    document = export.document
    what = f"{what or document.title.lower()}, {'as Word' if form == 'word' else 'to print'}"
    log_access(request.user, Access.Kind.EXPORTED, [document.child.pk], what)
    if form == "print":
        return render(request, "records/exports/print.html", {"export": export})
    # Loaded on first use, so that the server starts quickly and stays small.
    from sessions.records.exports.word import as_word

    name = re.sub(r"[^\w\-]+", " ", f"{document.child.name} - {document.title} - {document.period}")
    disposition = content_disposition_header(True, f"{name.strip()}.docx")
    return HttpResponse(as_word(document), WORD_TYPE, headers={"Content-Disposition": disposition})
