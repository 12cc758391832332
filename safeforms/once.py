"""A form that is sent twice saves once, and the repeat gets the first request's answer.

The answer waits in the cache, which processes share and a restore does not replace. It may hold a
recovery code or a sign-in, so it is encrypted with the request itself, which is not stored.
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
SECONDS_BETWEEN_LOOKS = 0.05


def saved(response: HttpResponse) -> HttpResponse:
    """Marks a page that answers a successful POST itself. A redirect needs no mark."""
    response.has_saved = True  # type: ignore[attr-defined]
    return response


@async_only_middleware
def save_once(get_response: Handler) -> Handler:
    """Goes before the middleware that sets cookies: the browser drops the first answer's."""

    async def middleware(request: HttpRequest) -> HttpResponse:
        # Previews and autosaves send a form's key many times over, and mean to.
        is_form = request.content_type in FORM_TYPES and not request.htmx  # type: ignore[attr-defined]
        if not is_form or not (secret := await sync_to_async(_secret_of)(request)):
            return await get_response(request)
        return await _to_the_end(_answer_once(request, secret, get_response))

    return middleware


async def _answer_once(request: HttpRequest, secret: bytes, get_response: Handler) -> HttpResponse:
    name = f"form:{hashlib.sha256(secret).hexdigest()}"
    cipher = Fernet(base64.urlsafe_b64encode(secret))
    with suppress(Exception):  # If Redis is away, people must still be able to save.
        while not await cache.aadd(name, UNDER_WAY, SECONDS_KEPT):
            if sealed := await cache.aget(name):
                first: HttpResponse = pickle.loads(cipher.decrypt(sealed))
                return first
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    answer = await get_response(request)
    with suppress(Exception):
        if _has_saved(answer):
            await cache.aset(name, cipher.encrypt(pickle.dumps(answer)), SECONDS_KEPT)
        else:
            await cache.adelete(name)
    return answer


async def _to_the_end(work: Awaitable[HttpResponse]) -> HttpResponse:
    """A second click cancels the first request, whose view goes on and saves regardless."""
    task = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(task)
    finally:
        while not task.done():
            with suppress(asyncio.CancelledError):
                await asyncio.wait([task])


def _secret_of(request: HttpRequest) -> bytes | None:
    """The same for the same form with the same contents. Changed contents are a new request."""
    if not request.POST.get(KEY_FIELD):
        return None
    files = [(file.name, file.size) for _, files in request.FILES.lists() for file in files]
    sent = request.get_full_path(), sorted(request.POST.lists()), files
    return salted_hmac(__name__, ascii(sent), algorithm="sha256").digest()


def _has_saved(response: HttpResponse) -> bool:
    """Any other request may be tried again, and is checked again."""
    if isinstance(response, HttpResponseRedirect):
        return not response.url.startswith(resolve_url(settings.LOGIN_URL))
    return getattr(response, "has_saved", False)
