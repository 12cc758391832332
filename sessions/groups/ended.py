"""The offer, after a class list is saved, to archive the groups whose plan has ended."""

from collections.abc import Iterable
from datetime import date

from django.contrib import messages
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone

from sessions.groups import services
from sessions.plans.models import Week
from sessions.roster.access import get_group
from sessions.roster.models import Group
from sessions.staff.models import StaffRequest


def ended_plans(groups: Iterable[Group]) -> dict[int, date]:
    """Return the day of the plan's last week, by group, for the plans where that day is past."""
    ends = Week.objects.filter(plan__group__in=groups).order_by().values_list("plan__group")
    return dict(ends.annotate(last=Max("day")).filter(last__lt=timezone.localdate()))


def ended_groups(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    """Ask which to archive, if there are any. Then go on to the group that was just added to."""
    groups = Group.objects.managed_by(request.user).filter(archived_at=None)
    onward = redirect("groups:home")
    if pk is not None:
        groups = groups.exclude(pk=get_group(request.user, pk).pk)
        onward = redirect("groups:group", pk)
    ends = ended_plans(groups)
    ended = groups.filter(pk__in=ends).annotate(met_at=Max("sessions__started_at")).order_by("name")
    if request.method == "POST":
        chosen = set(request.POST.getlist("groups"))
        done = sum(_archive(group) for group in ended if str(group.pk) in chosen)
        if done:
            messages.success(request, f"Archived {done} group{pluralize(done)}.")
        if rest := len(chosen) - done:
            stayed = f"{rest} group{pluralize(rest, ' was,s were')} left alone"
            messages.warning(request, f"{stayed}: in a session, or changed in another tab.")
        return onward
    if not ended:
        return onward
    context = {"ended": [(group, ends[group.pk]) for group in ended], "onward": onward.url}
    return render(request, "groups/ended.html", context)


def _archive(group: Group) -> bool:
    try:
        services.archive(group)
    except services.SessionRunningError:
        return False
    return True
