"""Taking an erased child's name out of what others' notes have not yet signed."""

from django.db.models import Q

from sessions.records.models import Note, PrivateNote
from sessions.records.names import NameFinder
from sessions.records.names.check import NameCheck
from sessions.roster.models import Child, Group


def replace_in_unsigned_notes(child: Child) -> None:
    """Covers drafts, unsigned addenda and private notes. Call it before the child is deleted."""
    own_groups = Group.objects.filter(memberships__child=child)
    groups = Group.objects.filter(owner__in=own_groups.values("owner"))
    for group in groups.prefetch_related("memberships__child"):
        _scrub_group(group, child)


def _scrub_group(group: Group, child: Child) -> None:
    members = [member.child for member in group.memberships.all()]

    def finder(subject: Child | None) -> NameFinder:
        # A namesake keeps their name in their own notes, and anywhere in a group of their own.
        namesakes = members if child not in members else [subject] if subject else []
        return NameFinder(peers=[], own=namesakes, strangers=[child])

    notes = Note.objects.filter(Q(signed_at=None) | ~Q(addendum_draft=""), session__group=group)
    for note in notes.exclude(child=child).select_related("child"):
        check = NameCheck(finder(note.child), note.overruled)
        note.sections = {key: check.clean(text) for key, text in note.sections.items()}
        note.addendum_draft = check.clean(note.addendum_draft)
        if not note.signed_at:
            note.text = check.clean(note.text)
        if check.findings:
            note.save(update_fields=["sections", "addendum_draft", "text"])

    private_notes = PrivateNote.objects.filter(session__group=group).exclude(child=child)
    for private in private_notes.select_related("child"):
        check = NameCheck(finder(private.child))
        private.text = check.clean(private.text)
        if check.findings:
            private.save(update_fields=["text"])
