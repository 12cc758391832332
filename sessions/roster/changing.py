"""Changing a goal or a group's name, while keeping what it was."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from sessions.roster.models import Goal, Group, goal_key


@transaction.atomic
def rename_group(group: Group, name: str) -> None:
    """Past sessions keep the old name. A meeting that is canceled ahead takes the new one."""
    if name == group.name:
        return
    if group.sessions.exists() or not _is_today(group.created_at):
        group.former_names.create(name=group.name)
    group.name = name
    group.save(update_fields=["name"])
    for meeting in group.missed_meetings.filter(starts_at__gt=timezone.now()):
        meeting.group_name = name
        meeting.save(update_fields=["group_name"])


@transaction.atomic
def change_goal(goal: Goal, text: str, target: int, out_of: int) -> None:
    """Change a goal from now on. Words that are mended on its first day, unused, are not kept."""
    if (text, target, out_of) == (goal.text, goal.target, goal.out_of):
        return
    goal.former.create(text=goal.text, target=goal.target, out_of=goal.out_of)
    if _is_today(goal.created_at) and not goal.is_in_use:
        for former in goal.former.exclude(text=text):
            former.text = text
            former.save(update_fields=["text"])
    goal.text, goal.target, goal.out_of = text, target, out_of
    goal.save(update_fields=["text", "target", "out_of"])


@transaction.atomic
def give_goal(
    group: Group, child: int, text: str, target: int, out_of: int, *, replaces_another: bool = False
) -> Goal:
    """Add a goal. A child who has it already gets the new target."""
    if same := group.goals.filter(child=child, text__iexact=text, closed_at=None).first():
        change_goal(same, same.text, target, out_of)
        return same
    details = {"text": text, "target": target, "out_of": out_of}
    return group.goals.create(child_id=child, replaces_another=replaces_another, **details)


@transaction.atomic
def replace_goal(goal: Goal, text: str, target: int, out_of: int) -> None:
    """Close a goal, which keeps its tries, and begin a new one, held back if the old one was."""
    goal.closed_at = goal.closed_at or timezone.now()
    goal.save(update_fields=["closed_at"])
    new = give_goal(goal.group, goal.child_id, text, target, out_of, replaces_another=True)
    choices = goal.child.copy_choices
    if choices.filter(kind="held_back", key=goal_key(goal.pk)).exists():
        choices.get_or_create(kind="held_back", key=goal_key(new.pk))


def _is_today(moment: datetime | None) -> bool:
    return moment is not None and timezone.localdate(moment) == timezone.localdate()
