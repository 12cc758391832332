"""The pages for a child's copies. Each shows a preview, or with `as` hands over the copy."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header, urlencode
from django.views.decorators.http import require_http_methods, require_POST

from sessions.paperwork.child_session import get_child_session_record
from sessions.paperwork.copies.forms import RangeForm
from sessions.paperwork.copies.gather.wanted import DateRange, OneNote, RecordsRequest
from sessions.paperwork.copies.lay_out.export import Export
from sessions.paperwork.copies.steps import build_copy
from sessions.paperwork.copies.take_out.withheld import withheld
from sessions.records.access import get_session
from sessions.records.downloads import FORMS, WORD_TYPE
from sessions.records.identity import identify
from sessions.redaction.forms import ChoicesForm
from sessions.roster.access import get_child
from sessions.roster.models import Child
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


@require_http_methods(["GET", "HEAD", "POST"])
def export_note(request: StaffRequest, pk: int, child_pk: int) -> HttpResponse:
    record = get_child_session_record(request.user, get_session(request.user, pk), child_pk)
    if "choosing" in request.POST:
        return _choose(request, record.child)
    export = build_copy(OneNote(record), request.user)
    if (form := request.GET.get("as")) in FORMS:
        return _hand_over(request, export, form)
    return _preview(request, export, "note", {"session": record.session})


@require_http_methods(["GET", "HEAD", "POST"])
def export_child(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    if "choosing" in request.POST:
        return _choose(request, child)
    choices = RangeForm(request.GET)
    wanted = DateRange(child, request.user, choices)
    export = build_copy(wanted, request.user)
    if wanted.records and (form := request.GET.get("as")) in FORMS:
        return _hand_over(request, export, form)
    return _preview(request, export, "range", {"form": choices})


@require_http_methods(["GET", "HEAD", "POST"])
def records_request(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    if "choosing" in request.POST:
        return _choose(request, child)
    wanted = RecordsRequest(child, request.user)
    export = build_copy(wanted, request.user)
    problem = ""
    if (form := request.POST.get("as")) in FORMS:
        if "read" not in request.POST:
            problem = "Read the preview, and check the box at its end."
        elif request.POST["read"] != export.fingerprint():
            problem = "The record changed while you were reading. Read it over and confirm again."
        else:
            return _hand_over(request, export, form, what="records request")
    context = {"withheld": withheld(child, wanted.records, request.user), "problem": problem}
    return _preview(request, export, "request", context)


@require_POST
def copied(request: StaffRequest, pk: int) -> HttpResponse:
    """Log that the page's script put a copy on the clipboard."""
    child = get_child(request.user, pk)
    log_access(request.user, Access.Kind.EXPORTED, [child.pk], "copied as text")
    return HttpResponse(status=204)


def _choose(request: StaffRequest, child: Child) -> HttpResponse:
    """Store the choices, and go back to the preview with its dates."""
    ChoicesForm(request.POST).save(child)
    return _back_to_the_preview(request, request.POST)


def _back_to_the_preview(request: StaffRequest, asked: QueryDict) -> HttpResponse:
    dates = {name: str(asked[name]) for name in RangeForm.base_fields if name in asked}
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
    if not export.may_leave:
        return _back_to_the_preview(request, request.GET)
    what = f"{what or document.title.lower()}, {'as Word' if form == 'word' else 'to print'}"
    log_access(request.user, Access.Kind.EXPORTED, [document.child.pk], what)
    if form == "print":
        return render(request, "paperwork/copies/print.html", {"export": export})
    headers = {"Content-Disposition": content_disposition_header(True, export.word_file_name())}
    return HttpResponse(export.word_file(), WORD_TYPE, headers=headers)
