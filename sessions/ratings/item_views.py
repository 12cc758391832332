from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from sessions.ratings.item_forms import FEWEST_ITEMS, MOST_ITEMS, ItemsForm
from sessions.ratings.item_services import begin_with
from sessions.ratings.starters import starters
from sessions.roster.access import get_group
from sessions.roster.models import Group
from sessions.staff.models import StaffRequest


@require_http_methods(["GET", "HEAD", "POST"])
def edit_items(request: StaffRequest, pk: int) -> HttpResponse:
    group = get_group(request.user, pk)
    if request.method != "POST":
        return _page(request, ItemsForm(group, None))
    with transaction.atomic():
        form = ItemsForm(Group.objects.select_for_update().get(pk=pk), request.POST)
        if not form.is_valid():
            return _page(request, form)
        form.save()
    messages.success(request, "The items are saved.")
    if any(each.lost_its_spanish and each.is_kept for each in form.items):
        messages.warning(
            request,
            "Where you changed the English, our Spanish no longer fit, so it was cleared. "
            "Those words show in English until you add your own Spanish.",
        )
    return redirect("ratings:overview", pk)


@require_POST
def begin(request: StaffRequest, pk: int) -> HttpResponse:
    group, starter = get_group(request.user, pk), starters().get(request.POST.get("starter", ""))
    if starter is None:
        messages.error(request, "Choose a set of items.")
    elif not begin_with(group, starter.items):
        messages.warning(request, "This group has items already, so none were added.")
    return redirect("ratings:overview", pk)


def _page(request: StaffRequest, form: ItemsForm) -> HttpResponse:
    context = {
        "group": form.group,
        "form": form,
        "fewest": FEWEST_ITEMS,
        "most": MOST_ITEMS,
        "has_ratings": form.group.rating_items.filter(ratings__isnull=False).exists(),
    }
    return render(request, "ratings/items.html", context)
