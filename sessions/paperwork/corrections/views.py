"""The page for a session's mistakes: its date, a child who is missing, or the whole of it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from safeforms.confirming import Confirmation
from sessions.paperwork.corrections import services
from sessions.paperwork.corrections.forms import CorrectionForm, MissingChildForm
from sessions.paperwork.corrections.lists import RECORDS
from sessions.paperwork.corrections.make_ups import release_make_ups
from sessions.plans.services import lock
from sessions.records.access import get_session, lock_session
from sessions.records.models import Session
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


@transaction.atomic
def correct_session(request: StaffRequest, pk: int) -> HttpResponse:
    session = _locked_with_its_group(request, pk)
    if session.ended_at is None:
        return redirect("paperwork:session", pk)
    form = CorrectionForm(session, request.POST or None)
    if not form.is_valid():
        return _page(request, session, form, MissingChildForm(session, None))
    wanted = ("started_at", "led_by", "is_class", "week", "were_there")
    week = session.week
    services.correct_session(session, request.user, **{n: form.cleaned_data[n] for n in wanted})
    release_make_ups(session.group, request.user)
    messages.success(request, "The session is corrected.")
    if session.week != week:
        messages.info(
            request, f"It now counts as {str(session.week or 'no week').lower()} of the plan."
        )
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
        "confirmation": _removal_of(request, session),
        "has_signed_notes": session.notes.signed().exists(),
        "why_it_stays": services.why_it_stays(session, request.user),
        "answers": session.responses.exclude(child=None).exclude(answered_at=None).count(),
    }
    return render(request, "paperwork/corrections/page.html", context)


@require_POST
@transaction.atomic
def remove_session(request: StaffRequest, pk: int) -> HttpResponse:
    session = _locked_with_its_group(request, pk)
    if reason := services.why_it_stays(session, request.user):
        messages.warning(request, reason)
        return redirect("paperwork:after-session", pk)
    if not _removal_of(request, session).check():
        return redirect("paperwork:correct-session", pk)
    _log(request, session, Access.Kind.ERASED, "session entered by mistake")
    services.remove_session(session)
    release_make_ups(session.group, request.user)
    messages.success(request, "The session is removed.")
    return redirect("/")


def _removal_of(request: StaffRequest, session: Session) -> Confirmation:
    rows = (getattr(session, name).all() for name in ("attendance", "goal_tries", *RECORDS))
    return Confirmation(request, session.started_at, session.summary, *rows)


def _locked_with_its_group(request: StaffRequest, pk: int) -> Session:
    lock(get_session(request.user, pk).group_id)
    return lock_session(request.user, pk)


def _log(request: StaffRequest, session: Session, kind: Access.Kind, what: str) -> None:
    children = session.attendance.values_list("child", flat=True)
    log_access(request.user, kind, children, what, session.group_id)
