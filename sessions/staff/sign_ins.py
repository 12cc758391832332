"""How long a sign-in lasts: until it has been idle too long, unless a session is being played."""

import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.contrib.sessions.models import Session as StoredSignIn
from django.db import DatabaseError
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.module_loading import import_string

from sessions.staff.models import Facilitator

ACTIVE_AT = "active_at"
# Spares the database a write for every request.
SECONDS_BETWEEN_WRITES = 15


def start_clock(request: HttpRequest, **_signal: object) -> None:
    """Receives `user_logged_in`, so that every way of signing in is covered."""
    request.session[ACTIVE_AT] = time.time()
    _end_lapsed(besides=request.session)


def resume(request: HttpRequest) -> Facilitator | None:
    """Who is signed in. Ends a sign-in that has been idle, and notes activity on any other."""
    facilitator = request.user
    if not isinstance(facilitator, Facilitator):
        return None
    if _has_lapsed(request.session, facilitator.pk):
        auth.logout(request)
        return None
    # A page that polls does not show that anybody is there.
    if request.method != "GET" or not is_from_script(request):
        note_activity(request.session)
    return facilitator


def is_from_script(request: HttpRequest) -> bool:
    return request.headers.get("hx-request") == "true"


def note_activity(sign_in: SessionBase) -> None:
    if time.time() - sign_in.get(ACTIVE_AT, 0) <= SECONDS_BETWEEN_WRITES:
        return
    sign_in[ACTIVE_AT] = time.time()
    # Saved here, because Django's own save would fail the whole page on a full disk.
    with suppress(UpdateError, DatabaseError):
        sign_in.save()
        _end_lapsed(besides=sign_in)
    sign_in.modified = False


def seconds_left(sign_in: SessionBase | Mapping[str, Any]) -> float:
    return float(sign_in.get(ACTIVE_AT, 0) + settings.STAFF_IDLE_MINUTES * 60 - time.time())


def is_kept_signed_in(facilitator_id: int) -> bool:
    return bool(import_string(settings.KEEPS_SIGNED_IN)(facilitator_id))


def signed_in(session_keys: Collection[str]) -> dict[str, int]:
    """The facilitator's id for each of these sign-ins that is valid now. Counts as no activity."""
    sign_ins = _stored(Q(pk__in=session_keys))
    claimed = {
        key: int(sign_in[auth.SESSION_KEY])
        for key, sign_in in sign_ins.items()
        if auth.SESSION_KEY in sign_in
    }
    active = Facilitator.objects.filter(is_active=True).in_bulk(set(claimed.values()))
    return {
        key: pk
        for key, pk in claimed.items()
        if pk in active
        and _has_current_password(sign_ins[key], active[pk])
        and not _has_lapsed(sign_ins[key], pk)
    }


def sign_out_everywhere(facilitator: Facilitator) -> None:
    theirs = [
        key
        for key, sign_in in _stored().items()
        if sign_in.get(auth.SESSION_KEY) == str(facilitator.pk)
    ]
    StoredSignIn.objects.filter(pk__in=theirs).delete()


def _end_lapsed(besides: SessionBase) -> None:
    """Done whenever anybody is active, which is before they can start a session.

    Otherwise play would bring back a sign-in that was left in some browser yesterday.
    """
    lapsed = [
        key
        for key, sign_in in _stored(~Q(pk=besides.session_key)).items()
        if auth.SESSION_KEY in sign_in and _has_lapsed(sign_in, int(sign_in[auth.SESSION_KEY]))
    ]
    if lapsed:
        StoredSignIn.objects.filter(pk__in=lapsed).delete()


def _stored(*conditions: Q) -> dict[str, Mapping[str, Any]]:
    """The sign-ins that have not expired, by key."""
    rows = StoredSignIn.objects.filter(*conditions, expire_date__gt=timezone.now())
    return {key: _decoded(data) for key, data in rows.values_list("pk", "session_data")}


@lru_cache(maxsize=1024)
def _decoded(session_data: str) -> Mapping[str, Any]:
    """Every open console is checked each second, and its data seldom changes."""
    return StoredSignIn(session_data=session_data).get_decoded()


def _has_lapsed(sign_in: SessionBase | Mapping[str, Any], facilitator_id: int) -> bool:
    return seconds_left(sign_in) <= 0 and not is_kept_signed_in(facilitator_id)


def _has_current_password(sign_in: Mapping[str, Any], facilitator: Facilitator) -> bool:
    held = sign_in.get(auth.HASH_SESSION_KEY, "")
    return constant_time_compare(held, facilitator.get_session_auth_hash())
