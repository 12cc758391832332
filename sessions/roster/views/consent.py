from django.contrib import messages
from django.db import transaction
from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect, render

from sessions.roster import services
from sessions.roster.access import get_group
from sessions.roster.directory import Directory
from sessions.roster.forms import ConsentRowForm, SharedGoalForm
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


def consent_grid(request: StaffRequest, pk: int) -> HttpResponse:
    group = get_group(request.user, pk)
    members = Directory([group]).current(pk)
    children = [member.child for member in members]
    rows = [ConsentRowForm(request.POST, child) for child in children]
    goal = SharedGoalForm(request.POST or None, members)
    sent = [row for row in rows if row.is_bound]
    if all([goal.is_valid(), *(row.is_valid() for row in sent)]):
        with transaction.atomic():
            for row in filter(ConsentRowForm.has_changed, sent):
                row.save()
            services.share_goal(group, **goal.cleaned_data)
        messages.success(request, "Consent and goals are saved.")
        return redirect("groups:group", pk)
    goals = group.goals.filter(closed_at=None).order_by("pk")
    prefetch_related_objects(children, Prefetch("goals", goals, "open_goals"))
    log_access(request.user, Access.Kind.VIEWED, [c.pk for c in children], "consent and goals", pk)
    context = {
        "group": group,
        "rows": list(zip(members, rows, goal["children"], strict=True)),
        "goal": goal,
    }
    return render(request, "roster/consent.html", context)
