"""Error pages that say so when the disk is full, or the data folder is read-only.

These are error handlers, not middleware, because Django turns an error in another middleware
(such as saving a sign-in) into a response before ours could see it.
"""

import os
import sys
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from config.logs import causes
from sessions.unwritable import is_full, is_read_only


class Trouble(NamedTuple):
    heading: str
    message: str
    advice: str


FULL_DISK = Trouble(
    "The disk is full",
    "The disk on the computer that runs Circledeck is full, so that was not saved."
    " Free some space there, then try again.",
    "Emptying the trash or the Downloads folder is often enough.",
)
READ_ONLY = Trouble(
    "The data folder is read-only",
    "Circledeck cannot write to its data folder, so that was not saved."
    " Show this to your IT person, then try again.",
    "The folder’s permissions may have changed, or its drive may be locked or unplugged.",
)


def server_error(request: HttpRequest) -> HttpResponse:
    return _explain(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when it cannot save a sign-in."""
    return _explain(request, exception) or defaults.bad_request(request, exception)


def _explain(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not (trouble := _trouble_behind(error)):
        return None
    if getattr(request, "htmx", False):
        return HttpResponse(trouble.message, content_type="text/plain", status=507)
    # Without the request, whose user would need the database.
    return HttpResponse(render_to_string("507.html", {"trouble": trouble}), status=507)


def _trouble_behind(error: BaseException | None) -> Trouble | None:
    if any(map(is_read_only, causes(error))):
        return READ_ONLY
    if any(map(is_full, causes(error))):
        # A drive that turns read-only under an open file gives the same failed write.
        return FULL_DISK if os.access(settings.DATA_DIR, os.W_OK) else READ_ONLY
    return None
