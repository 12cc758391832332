"""How large a request's body may be, by route. docs/hosting.md states the same table."""

from django.conf import settings
from django.urls import Resolver404, resolve

from questions.files.source import MAX_BYTES as DECK_FILE
from questions.uploads import MAX_BYTES as PICTURE_FILE
from sessions.staff import first_run, guards

# Enough for a tablet's largest action, which is a drawing.
WITHOUT_A_SIGN_IN = 256 * 1024
BACKUP_FILE = 1024**3
UPLOADS = {
    "questions:import": DECK_FILE,
    "questions:upload-picture": PICTURE_FILE,
    "roster:read-class-list": DECK_FILE,
}


def limit_for(path: str) -> int:
    """In bytes. This runs on the event loop, so it makes no query."""
    try:
        route = resolve(path)
    except Resolver404:
        return WITHOUT_A_SIGN_IN
    if route.view_name == "restore" and first_run.is_our_token(route.kwargs["token"]):
        return BACKUP_FILE
    if guards.is_for_tablets(route.func) or not getattr(route.func, "login_required", True):
        return WITHOUT_A_SIGN_IN
    return UPLOADS.get(route.view_name, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
