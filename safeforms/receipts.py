"""A form that is sent again after a restart does not save again.

A signed-in post's first write to the database brings a receipt with it, in the view's transaction
if it has one. So if the process is killed, there is no save without its receipt. Forms that
need no sign-in use up a link or a code, and cannot save twice.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.contrib import messages
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.decorators import async_only_middleware

from safeforms.models import Receipt
from safeforms.once import Handler, has_saved

# A form is refused anyway once its sender has had to sign in again.
KEPT_FOR = timedelta(days=1)
WRITES = ("INSERT", "UPDATE", "DELETE")

# The receipts of forms that failed while nothing could be written, such as on a full disk.
_void: set[str] = set()


@async_only_middleware
def keep_receipts(get_response: Handler) -> Handler:
    """List it last, so that it sees only the view's writes. It needs `once.save_once` before it."""

    async def middleware(request: HttpRequest) -> HttpResponse:
        if digest := getattr(request, "form_digest", None):
            return await sync_to_async(_answer)(request, digest, async_to_sync(get_response))
        return await get_response(request)

    return middleware


def _answer(
    request: HttpRequest, digest: str, view: Callable[[HttpRequest], HttpResponse]
) -> HttpResponse:
    if not request.user.is_authenticated:
        return view(request)
    if digest in _void:
        Receipt.objects.filter(pk=digest).delete()
        _void.discard(digest)
    if receipt := Receipt.objects.filter(pk=digest).first():
        return _already_sent(request, receipt)
    writer = _ReceiptWriter(digest)
    with connection.execute_wrapper(writer):
        response = view(request)
    if writer.has_written:
        with suppress(DatabaseError):  # Such as a full disk, which must not hide the response.
            _settle(digest, response)
    return response


@dataclass
class _ReceiptWriter:
    """An execute wrapper that stores the receipt just before the first statement that writes."""

    digest: str
    has_written: bool = False

    def __call__(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        if not self.has_written and sql.startswith(WRITES):
            self.has_written = True
            Receipt.objects.create(digest=self.digest)
        return execute(sql, *details)


def _settle(digest: str, response: HttpResponse) -> None:
    """Note where a saved form led. One that was refused loses its receipt, and may come again."""
    if has_saved(response):
        Receipt(digest=digest, led_to=response.get("Location", "")).save()
    else:
        _void.add(digest)
        Receipt.objects.filter(pk=digest).delete()
        _void.discard(digest)
    Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()


def _already_sent(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    if not receipt.led_to:
        return render(request, "409.html", status=409)
    messages.info(request, "You had sent that already, so it was not saved a second time.")
    return HttpResponseRedirect(receipt.led_to)
