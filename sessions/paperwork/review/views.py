"""Reading a session back, by time or by child, and completing what was left open."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from safeforms.autosave import TextForm
from sessions.paperwork.child_session import get_child_session_record
from sessions.paperwork.corrections.addenda import amending
from sessions.paperwork.facts import facts
from sessions.paperwork.notes.lineup import lineup
from sessions.paperwork.review.forms import ADDITIONS, ResponseForm
from sessions.paperwork.review.timeline import timeline
from sessions.records.access import get_session, sessions_of
from sessions.records.goal_field import goals_to_try
from sessions.records.models import GoalTry, QuickNote, Response
from sessions.records.reading import mark_read
from sessions.roster.directory import Directory
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest
from sessions.unwritable import if_writable


@require_safe
def review_session(request: StaffRequest, pk: int) -> HttpResponse:
    session = get_session(request.user, pk)
    entries, places = timeline(session), lineup(session)
    by_child = request.GET.get("by") == "child"
    if by_child:
        sections = [(p, [e for e in entries if e.child_id == p.child_id]) for p in places]
        listed = {place.child_id for place in places}
        entries_left = [entry for entry in entries if entry.child_id not in listed]
    else:
        sections, entries_left = [], entries
    context = {
        "session": session,
        "places": places,
        "by_child": by_child,
        "sections": sections,
        "entries": entries_left,
    }
    # Rendered first, so that what was unread is marked as new this one time.
    page = render(request, "paperwork/review/page.html", context)
    children = [place.child_id for place in places]
    log_access(request.user, Access.Kind.VIEWED, children, "session review", session.group_id)
    with if_writable(), transaction.atomic():
        mark_read(entry.row for entry in entries if isinstance(entry.row, Response))
    return page


@require_POST
@transaction.atomic
def save_response(request: StaffRequest, pk: int) -> HttpResponse:
    responses = Response.objects.filter(session__in=sessions_of(request.user))
    response = get_object_or_404(responses.select_for_update(), pk=pk)
    form = ResponseForm(response, request.POST)
    if form.problem:
        return form.refusal()
    with amending(response.session, request.user, response.child):
        form.save()
    words = render_to_string("paperwork/review/_words.html", {"response": response})
    saved, regions = ResponseForm(response), {f"words-{pk}": words}
    if saved.stored.get("outcome") != form.cleaned_data.get("outcome"):
        regions[f"outcome-{pk}"] = render_to_string(
            "paperwork/review/_outcome.html", {"form": saved}
        )
    return saved.saved(regions)


@require_POST
@transaction.atomic
def save_quick_note(request: StaffRequest, pk: int) -> HttpResponse:
    notes = QuickNote.objects.filter(session__in=sessions_of(request.user))
    note = get_object_or_404(notes.select_for_update(), pk=pk)
    form = TextForm(note.text, request.POST)
    if form.problem:
        return form.refusal()
    note.text = form.cleaned_data["text"]
    with amending(note.session, request.user, note.child):
        note.save(update_fields=["text"])
    words = render_to_string("paperwork/review/_quick_note.html", {"note": note})
    return TextForm(note.text).saved({f"quick-note-{pk}": words})


def add_to_session(request: StaffRequest, pk: int, child_pk: int) -> HttpResponse:
    session = get_session(request.user, pk)
    record = get_child_session_record(request.user, session, child_pk)
    posted = request.POST.get("kind", "")
    is_absent = record.attendance is not None and not record.attended
    forms = {
        kind: form_class(session, record.child, request.POST if kind == posted else None)
        for kind, form_class in ADDITIONS.items()
        if kind == "quick-note" or not is_absent
    }
    if posted in forms and forms[posted].is_valid():
        with amending(session, request.user, record.child):
            forms[posted].save(request.user)
        messages.success(request, "Added to the session.")
        return redirect("paperwork:add-to-session", pk, child_pk)
    if not goals_to_try(session, record.child).exists():
        forms.pop("try", None)
    log_access(
        request.user, Access.Kind.VIEWED, [child_pk], "adding to a session", session.group_id
    )
    context = {
        "session": session,
        "record": record,
        "who": Directory([session.group]).by_child[child_pk][0],
        "facts": facts(record),
        "forms": forms,
        "is_absent": is_absent,
    }
    return render(request, "paperwork/review/add.html", context)


@require_POST
def remove_try(request: StaffRequest, pk: int) -> HttpResponse:
    """Delete a try that was tapped by mistake."""
    tries = GoalTry.objects.filter(session__in=sessions_of(request.user))
    attempt = get_object_or_404(tries, pk=pk)
    with amending(attempt.session, request.user, attempt.goal.child):
        attempt.delete()
    return HttpResponse('<span class="soft" role="status">Removed.</span>')
