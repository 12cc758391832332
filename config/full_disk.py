"""Error pages that say so when the disk is full.

These are error handlers, not middleware, because Django turns an error in another middleware
(such as saving a sign-in) into a response before ours could see it.
"""

import errno
import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from config.logs import causes

MESSAGE = (
    "The disk on the computer that runs Circledeck is full, so that was not saved."
    " Free some space there, then try again."
)
# SQLite reports a quota, or no room for its log's index, as a failed write.
SQLITE_ERRORS = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
POSTGRESQL_ERROR = "53100"
SYSTEM_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def server_error(request: HttpRequest) -> HttpResponse:
    return _explain(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when it cannot save a sign-in."""
    return _explain(request, exception) or defaults.bad_request(request, exception)


def _explain(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not any(map(_is_full_disk, causes(error))):
        return None
    if getattr(request, "htmx", False):
        return HttpResponse(MESSAGE, content_type="text/plain", status=507)
    # Without the request, whose user would need the database.
    page = render_to_string("507.html", {"message": MESSAGE})
    return HttpResponse(page, status=507)


def _is_full_disk(error: BaseException) -> bool:
    return (
        getattr(error, "sqlite_errorname", None) in SQLITE_ERRORS
        or getattr(error, "sqlstate", None) == POSTGRESQL_ERROR
        or getattr(error, "errno", None) in SYSTEM_ERRORS
    )
