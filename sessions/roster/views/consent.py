from collections.abc import Iterable

from django.contrib import messages
from django.db import transaction
from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect, render

from sessions.roster import services
from sessions.roster.access import get_group
from sessions.roster.consent_forms import ConsentForm, ConsentRowForm
from sessions.roster.directory import Directory, Member
from sessions.roster.forms import SharedGoalForm
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


def consent_grid(request: StaffRequest, pk: int) -> HttpResponse:
    group, directory = get_group(request.user, pk), Directory.of(request.user)
    members = directory.current(pk)
    children = [member.child for member in members]
    rows = [ConsentRowForm(request.POST, member) for member in members]
    goal = SharedGoalForm(request.POST or None, members)
    sent = [row for row in rows if row.is_bound]
    if all([goal.is_valid(), *(row.is_valid() for row in sent)]):
        with transaction.atomic():
            for row in sent:
                row.store()
            # A box may have been checked before this very save declined the child.
            willing = {child.pk for child in group.expected_children()}
            goal.cleaned_data["children"] = sorted(willing & set(goal.cleaned_data["children"]))
            services.share_goal(group, **goal.cleaned_data)
        messages.success(request, "Consent and goals are saved.")
        return offer_to_delete_words(sent) or redirect("groups:group", pk)
    goals = group.goals.filter(closed_at=None).order_by("pk")
    prefetch_related_objects(children, Prefetch("goals", goals, "open_goals"))
    log_access(request.user, Access.Kind.VIEWED, [c.pk for c in children], "consent and goals", pk)
    refusals = [_refusals_elsewhere(member, directory) for member in members]
    context = {
        "group": group,
        "rows": list(zip(members, rows, goal["children"], refusals, strict=True)),
        "goal": goal,
    }
    return render(request, "roster/consent.html", context)


def offer_to_delete_words(saved: Iterable[ConsentForm]) -> HttpResponse | None:
    """Return a redirect to that offer, if a family whose child has words on record just refused."""
    for form in saved:
        if form.is_a_new_refusal and form.instance.recorded_words().exists():
            return redirect("groups:refused-words", form.instance.group_id)
    return None


def _refusals_elsewhere(member: Member, directory: Directory) -> list[Member]:
    """Return the reader's other groups in which the family refused, until it answers for this."""
    if member.membership.is_answered:
        return []
    places = directory.by_child[member.child.pk]
    return [each for each in places if each is not member and each.membership.refuses_words]
