from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_GET

from games.registry import GAMES
from sessions import demo


@login_not_required
@require_GET
def tour(request: HttpRequest, key: str) -> HttpResponse:
    """Signs in, and shows what `circledeck demo` prints."""
    if not (settings.IS_DEMO and constant_time_compare(key, demo.password())):
        raise Http404
    screens = demo.open_screens(next(iter(GAMES)))
    auth.login(request, screens.facilitator)
    return render(request, "demo/tour.html", {"screens": screens, "password": key})
