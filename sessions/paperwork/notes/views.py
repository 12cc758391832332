"""One child's note: writing it, signing it, and adding to it."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from safeforms.autosave import TextForm, fingerprint, refused
from sessions.paperwork import note_content
from sessions.paperwork.child_session import ChildSessionRecord, get_child_session_record
from sessions.paperwork.copies.gather.wanted import OneNote
from sessions.paperwork.copies.steps import build_copy
from sessions.paperwork.facts import facts
from sessions.paperwork.notes import services
from sessions.paperwork.notes.forms import AddendumForm, NoteForm
from sessions.paperwork.notes.lineup import Place, lineup, next_owed
from sessions.paperwork.notes.services import NoteError
from sessions.paperwork.notes.signals import step_before_signing
from sessions.records.access import get_session, lock_session
from sessions.records.blocks import Kind, asking_once, freeze
from sessions.records.models import Note, Phrases
from sessions.records.reading import mark_read
from sessions.redaction.blocks import cleaned
from sessions.redaction.copies import CopyCheck, check_for
from sessions.redaction.forms import ChoicesForm
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, Facilitator, StaffRequest


@require_safe
def note_page(request: StaffRequest, pk: int, child_pk: int) -> HttpResponse:
    session = get_session(request.user, pk)
    record = get_child_session_record(request.user, session, child_pk)
    note = _note_of(record)
    places = lineup(session)
    check = _check_names(note, record, request.user)
    log_access(request.user, Access.Kind.VIEWED, [child_pk], "session note", session.group_id)
    context: dict[str, Any] = {
        "session": session,
        "record": record,
        "note": note,
        "label": _label(places, record),
        "places": [p for p in places if p.needs_note or p.note or p.child_id == child_pk],
        "next": next_owed(places, child_pk),
        "check": check,
        "private": TextForm(services.private_note(session, record.child, request.user).text),
        "in_error": [asking_once(note_content.signed(old)) for old in record.notes if old.in_error],
    }
    if note.signed_at:
        context |= _signed_context(note, record, request.user)
        return render(request, "paperwork/notes/signed.html", context)
    mark_read(record.responses)
    context |= {
        "form": NoteForm(note),
        "formats": Note.Format.choices,
        "phrases": Phrases.of(request.user).lines,
        "facts": facts(record),
        "summary_seen": fingerprint(session.summary),
        "quotes": asking_once(record.quotes()),
        "material_seen": _material_fingerprint(record),
    }
    return render(request, "paperwork/notes/draft.html", context)


def _signed_context(note: Note, record: ChildSessionRecord, reader: Facilitator) -> dict[str, Any]:
    blocks = note_content.signed(note)
    export = build_copy(OneNote(record), reader)
    return {
        "form": AddendumForm(note),
        "blocks": asking_once(blocks),
        "export": export,
        "new_names": any(each.is_replaced and not each.doubt for each in export.check.findings),
        "quotes_a_concern": any(
            block.kind == Kind.QUOTE and block.source in record.flagged for block in blocks
        ),
    }


@require_POST
@transaction.atomic
def save_note(request: StaffRequest, pk: int, child_pk: int, *, addendum: bool) -> HttpResponse:
    record = get_child_session_record(request.user, lock_session(request.user, pk), child_pk)
    note = _note_of(record)
    form_class = AddendumForm if addendum else NoteForm
    form = form_class(note, request.POST)
    try:
        _check_stage(note, addendum=addendum)
        if form.problem:
            return form.refusal()
        form.save()
        ChoicesForm(request.POST).save(record.child)
    except NoteError as error:
        return refused(str(error))
    check = _check_names(note, record, request.user)
    names = render_to_string("paperwork/notes/_names.html", {"check": check})
    return form_class(note).saved({"names": names})


@require_POST
@transaction.atomic
def sign_note(request: StaffRequest, pk: int, child_pk: int, *, addendum: bool) -> HttpResponse:
    session = lock_session(request.user, pk)
    record = get_child_session_record(request.user, session, child_pk)
    note = _note_of(record)
    form = (AddendumForm if addendum else NoteForm)(note, request.POST)
    try:
        _check_stage(note, addendum=addendum)
        if form.problem:
            raise NoteError(form.problem)
        form.save()
        ChoicesForm(request.POST).save(record.child)
        _check_all_was_seen(request, note, record)
        if addendum:
            services.sign_addendum(note, request.user, in_error="in_error" in request.POST)
            return redirect(note)
        if step := step_before_signing(request, note):
            return redirect(step)
        services.sign(note, request.user)
    except NoteError as error:
        messages.warning(request, f"Not signed. {error}")
        return redirect(note)
    places = lineup(session)
    messages.success(request, f"The note for {_label(places, record)} is signed.")
    if following := next_owed(places, child_pk):
        return redirect("paperwork:note", pk, following.child_id)
    return redirect(reverse("paperwork:after-session", args=[pk]) + "#notes")


@require_POST
@transaction.atomic
def save_private_note(request: StaffRequest, pk: int, child_pk: int | None = None) -> HttpResponse:
    session = lock_session(request.user, pk)
    child = get_child_session_record(request.user, session, child_pk).child if child_pk else None
    private = services.private_note(session, child, request.user)
    form = TextForm(private.text, request.POST)
    if form.problem:
        return form.refusal()
    private.text = form.cleaned_data["text"]
    private.save()
    return TextForm(private.text).saved()


def _label(places: list[Place], record: ChildSessionRecord) -> str:
    return next((p.label for p in places if p.child_id == record.child.pk), record.child.name)


def _note_of(record: ChildSessionRecord) -> Note:
    return record.note or services.blank_note(record.session, record.child)


def _check_stage(note: Note, *, addendum: bool) -> None:
    """Raise NoteError if the note was signed or withdrawn since the page was shown."""
    if note.signed_at and not addendum:
        raise NoteError(
            f"{note.signed_by} has signed this note. "
            "Reload the page, and anything that you have not saved is offered for an addendum."
        )
    if addendum and not note.signed_at:
        raise NoteError("This note has been marked as entered in error, and takes no addendum.")


def _check_all_was_seen(request: StaffRequest, note: Note, record: ChildSessionRecord) -> None:
    if not note.signed_at and request.POST.get("material_seen") != _material_fingerprint(record):
        raise NoteError("The facts, the summary or an answer changed. Read it over and sign again.")
    findings = _check_names(note, record, request.user).findings
    # Signing leaves any other doubt as it is, and the copy waits for its decision.
    found = {each.key for each in findings if each.is_replaced or not each.doubt}
    if not found <= ChoicesForm(request.POST).seen:
        raise NoteError("Check the names that were found below, and sign again.")


def _check_names(note: Note, record: ChildSessionRecord, facilitator: Facilitator) -> CopyCheck:
    """Check for names in what is next to be signed: the note, or else its addendum."""
    blocks = (
        [note_content.next_addendum(note)] if note.signed_at else note_content.drafted(note, record)
    )
    check = check_for(record.child, facilitator)
    for block in blocks:
        cleaned(block, check)
    check.remember()
    return check


def _material_fingerprint(record: ChildSessionRecord) -> str:
    material = [*facts(record), *record.summary(), *record.quotes()]
    return fingerprint(freeze(material))
