from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sessions.roster import services
from sessions.roster.access import get_child, get_goal, groups_with
from sessions.roster.class_lists.services import known_by_id
from sessions.roster.forms import ChildForm, GoalForm
from sessions.roster.goal_change_form import GoalChangeForm
from sessions.roster.models import Goal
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
    goal = Goal(child=child)
    form = GoalForm(request.POST or None, instance=goal, groups=groups_with(request.user, child))
    if form.is_valid():
        form.save()
        messages.success(request, "The goal is saved. Record tries on the console as you play.")
        return redirect("reports:child", pk)
    return render(request, "roster/goal.html", {"goal": goal, "form": form})


def edit_goal(request: StaffRequest, pk: int) -> HttpResponse:
    goal = get_goal(request.user, pk)
    form = GoalChangeForm(request.POST or None, goal)
    if form.is_valid():
        if form.save():
            messages.success(request, "The new goal is saved. The old one keeps its tries.")
        else:
            messages.success(request, "The goal is saved.")
        return redirect("reports:child", goal.child_id)
    log_access(request.user, Access.Kind.VIEWED, [goal.child_id], "goal")
    return render(request, "roster/goal.html", {"goal": goal, "form": form})


@require_POST
def close_goal(request: StaffRequest, pk: int) -> HttpResponse:
    goal = get_goal(request.user, pk)
    services.set_goal_closed(goal, "reopen" not in request.POST)
    return redirect("reports:child", goal.child_id)
