"""Each export has a preview, which shows the names it found. `?as=` asks for the thing itself."""

import re
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header, urlencode
from django.views.decorators.http import require_http_methods, require_POST

from safeforms.autosave import fingerprint
from sessions.paperwork.child_session import child_session_records, get_child_session_record
from sessions.paperwork.copies import documents
from sessions.paperwork.copies.documents import Document
from sessions.paperwork.copies.forms import RangeForm
from sessions.paperwork.copies.plain_text import as_text
from sessions.paperwork.copies.withheld import withheld
from sessions.ratings.papers import ratings_of
from sessions.records.access import get_session, sessions_of
from sessions.records.blocks import freeze
from sessions.records.downloads import FORMS, WORD_TYPE
from sessions.records.identity import identify
from sessions.redaction.copies import CopyCheck, check_for
from sessions.redaction.forms import ChoicesForm
from sessions.roster.access import get_child
from sessions.roster.models import Child, Group
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


class Export:
    """A document as the facilitator's choices leave it."""

    def __init__(self, whole: Document, check: CopyCheck, query: QueryDict) -> None:
        """Choices in the address's `query` hold for this copy alone."""
        choices = ChoicesForm(query)
        choices.is_valid()
        check.overruled.update(choices.cleaned_data["overruled"])
        check.held_back.update(choices.cleaned_data["held_back"])
        self.check, self.document = check, whole.cleaned(check)
        held_back = {b.source: b for b in whole.blocks if b.source in check.held_back}
        self.held_back = list(held_back.values())

    def text(self) -> str:
        return as_text(self.document)

    def fingerprint(self) -> str:
        return fingerprint([self.text(), freeze(self.document.blocks)])


@require_http_methods(["GET", "HEAD", "POST"])
def export_note(request: StaffRequest, pk: int, child_pk: int) -> HttpResponse:
    record = get_child_session_record(request.user, get_session(request.user, pk), child_pk)
    if "choosing" in request.POST:
        return _choose(request, record.child)
    check = check_for(record.child, request.user)
    export = Export(documents.note_document(record), check, request.GET)
    if (form := request.GET.get("as")) in FORMS:
        return _hand_over(request, export, form)
    return _preview(request, export, "note", {"session": record.session})


@require_http_methods(["GET", "HEAD", "POST"])
def export_child(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    if "choosing" in request.POST:
        return _choose(request, child)
    choices = RangeForm(request.GET)
    check = check_for(child, request.user)
    found, ratings = [], []
    if choices.is_valid():
        found = child_session_records(child, choices.narrow(sessions_of(request.user)))
        rated = ratings_of(child, Group.objects.led_by(request.user))
        ratings = list(rated.filter(at__gte=choices.since(), at__lt=choices.until()))
    with_answers = choices.cleaned_data["with_answers"]
    whole = documents.range_document(child, found, ratings, check.finder, with_answers=with_answers)
    export = Export(whole, check, request.GET)
    if found and (form := request.GET.get("as")) in FORMS:
        return _hand_over(request, export, form)
    return _preview(request, export, "range", {"form": choices})


@require_http_methods(["GET", "HEAD", "POST"])
def records_request(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    if "choosing" in request.POST:
        return _choose(request, child)
    check = check_for(child, request.user)
    found = child_session_records(child, sessions_of(request.user))
    whole = documents.request_document(
        child, found, Group.objects.led_by(request.user), check.finder
    )
    export = Export(whole, check, request.GET)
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


def _choose(request: StaffRequest, child: Child) -> HttpResponse:
    """Stores the choices, and goes back to the preview with its dates."""
    ChoicesForm(request.POST).save(child)
    dates = {name: request.POST[name] for name in RangeForm.base_fields if name in request.POST}
    return redirect(f"{request.path}?{urlencode(dates)}")


def _preview(
    request: StaffRequest, export: Export, template: str, context: dict[str, Any]
) -> HttpResponse:
    child = export.document.child
    log_access(request.user, Access.Kind.VIEWED, [child.pk], "preview of an export")
    context |= {"export": export, "child": child, "who": identify(child, request.user)}
    return render(request, f"paperwork/copies/{template}.html", context)


def _hand_over(
    request: StaffRequest, export: Export, form: str | None, what: str = ""
) -> HttpResponse:
    document = export.document
    what = f"{what or document.title.lower()}, {'as Word' if form == 'word' else 'to print'}"
    log_access(request.user, Access.Kind.EXPORTED, [document.child.pk], what)
    if form == "print":
        return render(request, "paperwork/copies/print.html", {"export": export})
    # Loaded on first use, so that the server starts quickly and stays small.
    from sessions.paperwork.copies.word import as_word

    name = re.sub(r"[^\w\-]+", " ", f"{document.child.name} - {document.title} - {document.period}")
    disposition = content_disposition_header(True, f"{name.strip()}.docx")
    return HttpResponse(as_word(document), WORD_TYPE, headers={"Content-Disposition": disposition})
