from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sessions.roster import services
from sessions.roster.access import get_child, get_goal, groups_with
from sessions.roster.class_lists.services import known_by_id
from sessions.roster.forms import ChildForm, GoalForm
from sessions.roster.models import Goal, Group
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


def edit_child(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    name = child.name
    form = ChildForm(request.POST or None, instance=child, known=known_by_id(request.user))
    if form.is_valid():
        kept = services.keep_former_name(child, name)
        form.save()
        messages.success(request, "Settings and consent are saved.")
        if kept:
            messages.info(request, "The old name is now a nickname: earlier answers may use it.")
        return redirect("reports:child", pk)
    log_access(request.user, Access.Kind.VIEWED, [pk], "settings and consent")
    return render(request, "roster/edit_child.html", {"child": child, "form": form})


def new_goal(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    return _goal_page(request, Goal(child=child), groups_with(request.user, child))


def edit_goal(request: StaffRequest, pk: int) -> HttpResponse:
    goal = get_goal(request.user, pk)
    # Its tries belong to that group's sessions, so a goal stays in its group.
    return _goal_page(request, goal, Group.objects.filter(pk=goal.group_id))


def _goal_page(request: StaffRequest, goal: Goal, groups: QuerySet[Group]) -> HttpResponse:
    form = GoalForm(request.POST or None, instance=goal, groups=groups)
    if form.is_valid():
        form.save()
        messages.success(request, "The goal is saved. Record tries on the console as you play.")
        return redirect("reports:child", goal.child_id)
    if goal.pk:
        log_access(request.user, Access.Kind.VIEWED, [goal.child_id], "goal")
    return render(request, "roster/goal.html", {"goal": goal, "form": form})


@require_POST
def close_goal(request: StaffRequest, pk: int) -> HttpResponse:
    goal = get_goal(request.user, pk)
    services.set_goal_closed(goal, "reopen" not in request.POST)
    return redirect("reports:child", goal.child_id)
