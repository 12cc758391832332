"""The group summary: saving it, and confirming the one that the plan drafted."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from safeforms.autosave import TextForm, fingerprint
from sessions.records.access import lock_session
from sessions.staff.models import StaffRequest


@require_POST
@transaction.atomic
def save_summary(request: StaffRequest, pk: int) -> HttpResponse:
    session = lock_session(request.user, pk)
    form = TextForm(session.summary, request.POST)
    if form.problem:
        return form.refusal()
    if form.cleaned_data["text"].split() != session.summary.split():
        session.summary_is_a_draft = False
    session.summary = form.cleaned_data["text"]
    session.save(update_fields=["summary", "summary_is_a_draft"])
    return TextForm(session.summary).saved({} if session.summary_is_a_draft else {"is-a-draft": ""})


@require_POST
@transaction.atomic
def confirm_summary(request: StaffRequest, pk: int) -> HttpResponse:
    """Record that the plan's draft is what happened, and go back to the page that asked."""
    session = lock_session(request.user, pk)
    if request.POST.get("summary_seen") == fingerprint(session.summary):
        session.summary_is_a_draft = False
        session.save(update_fields=["summary_is_a_draft"])
    elif session.summary_is_a_draft:
        messages.warning(request, "The summary has changed. Read it again.")
    for child in session.attendance.values_list("child", flat=True):
        if str(child) == request.POST.get("child"):
            return redirect("paperwork:note", pk, child)
    return redirect(reverse("paperwork:after-session", args=[pk]) + "#summary")
