"""The page for a session's mistakes: its date, a child who is missing, or the whole of it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sessions.paperwork.corrections import services
from sessions.paperwork.corrections.forms import CorrectionForm, MissingChildForm
from sessions.records.access import lock_session
from sessions.records.models import Session
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


@transaction.atomic
def correct_session(request: StaffRequest, pk: int) -> HttpResponse:
    session = lock_session(request.user, pk)
    if session.ended_at is None:
        return redirect("paperwork:session", pk)
    form = CorrectionForm(session, request.POST or None)
    if not form.is_valid():
        return _page(request, session, form, MissingChildForm(session, None))
    values = form.cleaned_data
    services.correct_session(
        session, request.user, values["started_at"], values["led_by"], values["is_class"]
    )
    messages.success(request, "The session is corrected.")
    return redirect("paperwork:after-session", pk)


@require_POST
@transaction.atomic
def add_missing_child(request: StaffRequest, pk: int) -> HttpResponse:
    session = lock_session(request.user, pk)
    if session.ended_at is None:
        return redirect("paperwork:session", pk)
    form = MissingChildForm(session, request.POST)
    if not form.is_valid():
        return _page(request, session, CorrectionForm(session, None), form)
    services.add_missing_child(session, request.user, **form.cleaned_data)
    messages.success(request, "Added to the session.")
    return redirect("paperwork:after-session", pk)


def _page(
    request: StaffRequest, session: Session, form: CorrectionForm, missing: MissingChildForm
) -> HttpResponse:
    _log(request, session, Access.Kind.VIEWED, "correcting a session")
    context = {
        "session": session,
        "form": form,
        "missing": missing,
        "has_signed_notes": session.notes.signed().exists(),
        "why_it_stays": services.why_it_stays(session, request.user),
        "answers": session.responses.exclude(child=None).exclude(answered_at=None).count(),
    }
    return render(request, "paperwork/corrections/page.html", context)


@require_POST
@transaction.atomic
def remove_session(request: StaffRequest, pk: int) -> HttpResponse:
    session = lock_session(request.user, pk)
    if reason := services.why_it_stays(session, request.user):
        messages.warning(request, reason)
        return redirect("paperwork:after-session", pk)
    _log(request, session, Access.Kind.ERASED, "session entered by mistake")
    session.delete()
    messages.success(request, "The session is removed.")
    return redirect("/")


def _log(request: StaffRequest, session: Session, kind: Access.Kind, what: str) -> None:
    children = session.attendance.values_list("child", flat=True)
    log_access(request.user, kind, children, what, session.group_id)
