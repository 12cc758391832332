"""Tells running rooms that something they show was changed on another page.

This only raises a revision: each process then reloads the room and pushes its screens.
"""

from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.db.models.signals import m2m_changed, post_delete, post_save

from sessions.live.gate import applying
from sessions.live.models import Player, Room, Seat
from sessions.plans.models import RatingItem
from sessions.records.models import CheckIn, Concern, GoalTry, Rating, Response
from sessions.roster.models import Child, Goal, Group, Membership
from sessions.staff.models import Facilitator


def listen() -> None:
    deletable = (Concern, Goal, GoalTry, Membership, Rating, RatingItem)
    for model in (CheckIn, Child, Facilitator, Group, Response, *deletable):
        post_save.connect(_changed, sender=model)
    for model in deletable:
        post_delete.connect(_changed, sender=model)
    post_save.connect(_room_saved, sender=Room)
    post_delete.connect(_erased, sender=Membership)
    m2m_changed.connect(_changed, sender=Group.co_facilitators.through)


def _erased(instance: Membership, **_details: Any) -> None:
    """A child who is erased from one facilitator's groups may live on in a colleague's."""
    group, child = instance.group_id, instance.child_id
    Player.objects.filter(match__group=group, child=child).update(child=None)
    Seat.objects.filter(table__room__session__group=group, child=child).delete()


def _room_saved(instance: Room, **details: Any) -> None:
    """Reload a room whose chosen topics were reworded, as erasing a child can do."""
    if details["update_fields"] == {"selection"}:
        _changed(instance, **details)


def _changed(instance: object, raw: bool = False, **details: Any) -> None:
    if raw or applying.get() or details.get("update_fields") == {"last_login"}:
        return
    rooms = Room.objects.filter(_showing(instance))
    transaction.on_commit(lambda: rooms.update(revision=F("revision") + 1))


def _showing(instance: object) -> Q:
    """Rooms that have ended count too: the adult's last words may still be on their way."""
    match instance:
        case CheckIn() | Concern() | GoalTry() | Response() | Room():
            return Q(pk=instance.session_id)
        case Goal() | Membership() | RatingItem():
            return Q(session__group=instance.group_id)
        case Rating():
            return Q(session__group__rating_items=instance.item_id)
        case Group():
            return Q(session__group=instance.pk)
        case Child():
            return Q(session__group__memberships__child=instance.pk)
    return ~Q(code="")
