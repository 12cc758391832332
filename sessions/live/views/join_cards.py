"""A card for each child to print, keep and scan."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from sessions.live.addresses import join_address
from sessions.live.codes import card_of
from sessions.live.models import Room
from sessions.live.screens.templates import qr_code
from sessions.roster.access import get_group
from sessions.roster.labels import group_labels
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


@require_safe
def join_cards(request: StaffRequest, pk: int) -> HttpResponse:
    group = get_group(request.user, pk)
    chosen = Room.objects.filter(session__group=group).exclude(address="").order_by("pk").last()
    origin = f"{request.scheme}://{request.get_host()}"
    address = join_address(origin, chosen.address if chosen else "")
    members, names = group.memberships.filter(left_at=None).order_by("pk"), group_labels(group)
    cards = [
        (
            names[each.child_id],
            qr_code(address.base + reverse("live:join-with-card", args=[card_of(each)])),
        )
        for each in members
    ]
    children = [each.child_id for each in members]
    log_access(request.user, Access.Kind.VIEWED, children, "joining cards", group_id=group.pk)
    context = {"group": group, "cards": cards, "address": address}
    return render(request, "live/join_cards.html", context)
