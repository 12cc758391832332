"""A form that is sent twice saves once, and the repeat gets the first request's answer.

The answer waits in the cache, which processes share and a restore does not replace. It may hold a
recovery code or a sign-in, so it is encrypted with the request itself, which is not stored.
`receipts` takes over when the answer has expired, or was lost in a restart.
"""

import asyncio
import base64
import hashlib
import pickle
from collections.abc import Awaitable, Callable
from contextlib import suppress

from asgiref.sync import sync_to_async
from cryptography.fernet import Fernet
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.utils.crypto import salted_hmac
from django.utils.decorators import async_only_middleware

Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]

KEY_FIELD = "form_key"
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
UNDER_WAY = b""
SECONDS_KEPT = 10 * 60
# Redis outlives a process that is killed in the middle of a request, and a repeat waits this long.
SECONDS_UNDER_WAY = 30 if settings.REDIS_URL else SECONDS_KEPT
SECONDS_BETWEEN_LOOKS = 0.05


def saved(response: HttpResponse) -> HttpResponse:
    """Mark a response as a successful save, so that a repeat gets it too. Redirects need none."""
    response.has_saved = True  # type: ignore[attr-defined]
    return response


@async_only_middleware
def save_once(get_response: Handler) -> Handler:
    """Answer a repeated form post with the response to the first one.

    List it before any middleware that sets cookies. The browser discards the first response, so
    the stored one must include them.
    """

    async def middleware(request: HttpRequest) -> HttpResponse:
        # Previews and autosaves post the same key many times, and each post must be handled.
        is_form = request.content_type in FORM_TYPES and not request.htmx  # type: ignore[attr-defined]
        if not is_form or not (secret := await sync_to_async(_secret_of)(request)):
            return await get_response(request)
        return await _finish_even_if_cancelled(_answer_once(request, secret, get_response))

    return middleware


async def _answer_once(request: HttpRequest, secret: bytes, get_response: Handler) -> HttpResponse:
    request.form_digest = digest = hashlib.sha256(secret).hexdigest()  # type: ignore[attr-defined]
    name = f"form:{digest}"
    cipher = Fernet(base64.urlsafe_b64encode(secret))
    with suppress(Exception):  # If Redis is away, people must still be able to save.
        while not await cache.aadd(name, UNDER_WAY, SECONDS_UNDER_WAY):
            if sealed := await cache.aget(name):
                first: HttpResponse = pickle.loads(cipher.decrypt(sealed))
                return first
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    answer = await get_response(request)
    with suppress(Exception):
        if has_saved(answer):
            await cache.aset(name, cipher.encrypt(pickle.dumps(answer)), SECONDS_KEPT)
        else:
            await cache.adelete(name)
    return answer


async def _finish_even_if_cancelled(work: Awaitable[HttpResponse]) -> HttpResponse:
    """Await `work` to its end, so that its response is stored.

    A second click cancels the first request, but that request's view goes on and saves.
    """
    task = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(task)
    finally:
        while not task.done():
            with suppress(asyncio.CancelledError):
                await asyncio.wait([task])


def _secret_of(request: HttpRequest) -> bytes | None:
    """Return a keyed hash of the post's address and contents, or None if it has no form key."""
    if not request.POST.get(KEY_FIELD):
        return None
    files = [(file.name, file.size) for _, files in request.FILES.lists() for file in files]
    sent = request.get_full_path(), sorted(request.POST.lists()), files
    return salted_hmac(__name__, ascii(sent), algorithm="sha256").digest()


def has_saved(response: HttpResponse) -> bool:
    """Return whether the response is marked `saved`, or redirects anywhere but to sign-in."""
    if isinstance(response, HttpResponseRedirect):
        return not response.url.startswith(resolve_url(settings.LOGIN_URL))
    return getattr(response, "has_saved", False)
