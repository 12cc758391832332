from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sessions.roster import services
from sessions.roster.access import children_of, get_child, get_goal, groups_with
from sessions.roster.consent_forms import ConsentForm
from sessions.roster.directory import Directory
from sessions.roster.forms import ChildForm, GoalForm
from sessions.roster.goal_change_form import GoalChangeForm
from sessions.roster.models import Goal
from sessions.roster.views.consent import offer_to_delete_words
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


def edit_child(request: StaffRequest, pk: int) -> HttpResponse:
    child = get_child(request.user, pk)
    name = child.name
    form = ChildForm(request.POST or None, instance=child, known=children_of(request.user))
    places = Directory(groups_with(request.user, child)).by_child[pk]
    consents = [ConsentForm(request.POST, each, f"group-{each.group.pk}") for each in places]
    sent = [consent for consent in consents if consent.is_bound]
    if all([form.is_valid(), *(consent.is_valid() for consent in sent)]):
        with transaction.atomic():
            kept = services.keep_former_name(child, name)
            form.save()
            for consent in sent:
                consent.store()
        messages.success(request, "Settings and consent are saved.")
        if kept:
            messages.info(request, "The old name is now a nickname: earlier answers may use it.")
        return offer_to_delete_words(sent) or redirect("reports:child", pk)
    log_access(request.user, Access.Kind.VIEWED, [pk], "settings and consent")
    context = {"child": child, "form": form, "consents": consents}
    return render(request, "roster/edit_child.html", context)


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
