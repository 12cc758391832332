"""The pages that a tablet sees before it has a link, and after."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from sessions.live.kept_words import take_kept
from sessions.live.knocking import ask_to_come_in
from sessions.live.push.messages import stale
from sessions.live.sealing import is_key, public_key, unseal_knock
from sessions.live.views.plain_requests import BYTES, bytes_in, refusal, sealed_response
from sessions.staff import throttle
from sessions.staff.guards import for_tablets


@for_tablets
@require_safe
def join(request: HttpRequest) -> HttpResponse:
    """A scanned code or card is in the address's fragment, which only the page's script sees."""
    return render(request, "live/join.html")


@for_tablets
@csrf_exempt  # The code or card is the secret, and no cookie counts.
@require_http_methods(["GET", "POST"])
async def knock(request: HttpRequest) -> HttpResponse:
    """Give the server's public key, or take a box to it and answer with the tablet's own key."""
    if request.method == "GET":
        return HttpResponse(public_key(), content_type=BYTES)
    opened = unseal_knock(bytes_in(request))
    if opened is None or not is_key(key := opened.message.get("key")):
        return refusal("unreadable")
    if opened.is_stale:
        return sealed_response(stale(), key)
    if "kept" in opened.message:
        return sealed_response(await take_kept(opened.message), key)
    address = throttle.client_address(request)
    return sealed_response(await sync_to_async(ask_to_come_in)(opened.message, address), key)


@for_tablets
def check(request: HttpRequest) -> HttpResponse:
    return render(request, "live/check.html")


@for_tablets
def goodbye(request: HttpRequest) -> HttpResponse:
    return render(request, "live/goodbye.html")
