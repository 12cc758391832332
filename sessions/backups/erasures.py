"""Carries an erasure to the copies in the data folder, and repeats it after a restore."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from sessions.backups import erased_list, safety_copies, snapshots
from sessions.backups.erased_list import Entry, mark
from sessions.backups.files import clear_abandoned, one_writer, retry_if_locked
from sessions.backups.models import Erasure
from sessions.groups.erasure.erasing import erase_child, purge_deleted_text
from sessions.live.closing import end_at_last_activity
from sessions.live.models import Room
from sessions.records.models import Attendance
from sessions.roster.models import Child, Group, Membership
from sessions.staff.acting import acting_as
from sessions.staff.models import Facilitator

logger = logging.getLogger(__name__)


def remember(child: Child, by: Facilitator, groups: QuerySet[Group], **_signal: object) -> None:
    """Store the erasure that is about to happen, in its own transaction."""
    stays = child.memberships.exclude(group__in=groups).exists()
    entry = Entry(
        marks=[each for each, _ in _marks(Child.objects.filter(pk=child.pk))],
        groups=[mark(group.created_at) for group in groups] if stays else [],
        by=by.pk,
    )
    Erasure.objects.create(**asdict(entry))
    transaction.on_commit(reach_copies, robust=True)


def reach_copies() -> None:
    """List every erasure, and delete the copies in the data folder that are older than one.

    A copy may be damaged or from any version, so there is no erasing inside it. Whatever fails
    here is tried again before the next backup, and at the next start.
    """
    with one_writer():
        stored = list(Erasure.objects.all())
        try:
            if waiting := [each.pk for each in stored if not each.has_reached_copies]:
                clear_abandoned(settings.DATA_DIR)
                _delete([*safety_copies.files(), *snapshots.folder().glob("*")])
                Erasure.objects.filter(pk__in=waiting).update(has_reached_copies=True)
        except OSError:
            logger.warning("A copy that may hold an erased child could not be deleted yet.")
        with suppress(OSError):
            erased_list.add(Entry(e.marks, e.groups, e.by, e.key, e.at) for e in stored)


def erase_again() -> list[str]:
    """Repeat the listed erasures that the records have not had. Return what to tell the user."""
    had = set(Erasure.objects.values_list("key", flat=True))
    missed = [entry for entry in erased_list.on_this_computer() if entry.key not in had]
    if not missed:
        return []
    erased: set[int] = set()
    left: set[int] = set()
    with transaction.atomic():
        known = _children_by_mark()
        for entry in missed:
            for pk in {pk for each in entry.marks for pk in known[each]}:
                groups = _groups_to_leave(entry, pk)
                for group in groups:
                    (erased if _erase_from(group, groups, pk, entry.by) else left).add(pk)
            Erasure.objects.create(**asdict(entry))
        # The copy from before the restore must stay: it may be all that has the newest work.
        Erasure.objects.exclude(key__in=had).update(has_reached_copies=True)
    if erased:
        purge_deleted_text()
        with suppress(OSError):
            _delete(safety_copies.files(safety_copies.BEFORE_UPGRADE))
    return _in_words(len(erased - left), sorted(left))


def _marks(children: QuerySet[Child]) -> Iterator[tuple[str, int]]:
    """Yield each mark of these children, with the child's number."""
    cards = Membership.objects.filter(child__in=children)
    for pk, key in cards.values_list("child", "card_key"):
        yield mark(key), pk
    # A card can be replaced, and version 0.1.0 had no keys.
    sessions = Attendance.objects.filter(child__in=children)
    for row in sessions.values_list("child", "session__group__created_at", "session__started_at"):
        yield mark(*row), row[0]


def _children_by_mark() -> dict[str, set[int]]:
    known = defaultdict(set)
    for each, pk in _marks(Child.objects.all()):
        known[each].add(pk)
    # As `erased_list.logged` knows them.
    for row in Membership.objects.values_list("child", "group__created_at"):
        known[mark(*row)].add(row[0])
    return known


def _groups_to_leave(entry: Entry, child: int) -> set[Group]:
    groups = Group.objects.filter(memberships__child=child)
    return {group for group in groups if not entry.groups or mark(group.created_at) in entry.groups}


def _erase_from(group: Group, allowed: set[Group], child: int, erased_by: int) -> bool:
    """Erase as whoever did so before, or else as the group's owner, with the default choices.

    Return False instead if that would also reach a group that is not `allowed`, which happens
    when one was handed over between the backup and the erasure.
    """
    if not Membership.objects.filter(group=group, child=child).exists():
        return True
    for by in [*Facilitator.objects.filter(pk=erased_by), group.owner]:
        reach = set(Group.objects.managed_by(by).filter(memberships__child=child))
        if group in reach and reach <= allowed:
            running = Room.objects.filter(session__group__in=reach, session__ended_at=None)
            for pk in running.values_list("pk", flat=True):
                end_at_last_activity(pk)
            with acting_as(by):
                erase_child(Child.objects.get(pk=child), by)
            return True
    return False


def _delete(files: Iterable[Path]) -> None:
    """Delete as many as possible, and then raise the first error."""
    errors = []
    for file in files:
        try:
            retry_if_locked(file.unlink)
        except OSError as error:
            errors.append(error)
    if errors:
        raise errors[0]


def _in_words(erased: int, left: list[int]) -> list[str]:
    sentences = [
        f"Child no. {pk} in the access log was erased from only some of their groups, and is back"
        " in those. Hand over the others as before, and erase the child again."
        for pk in left
    ]
    if erased:
        children, has = pluralize(erased, "child,children"), pluralize(erased, "is,are")
        sentences.insert(
            0, f"{erased} {children} had been erased since this backup, and {has} erased again."
        )
    return sentences
