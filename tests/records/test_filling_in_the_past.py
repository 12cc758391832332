"""The data migration, run on today's models with the stored facts wiped."""

from datetime import timedelta
from importlib import import_module

from django.apps import apps

from sessions.paperwork.notes import services as notes
from sessions.records.models import GoalTry, Session
from sessions.roster.models import Goal
from tests.factories import GroupFactory, SessionFactory

migration = import_module("sessions.records.migrations.0003_fill_what_was_true_that_day")


def test_a_signed_note_is_believed_over_todays_state(owner):
    group = GroupFactory(owner=owner, children=["Maya", "Theo"])
    maya, theo = group.current_children()
    goal = Goal.objects.create(child=maya, group=group, text="Waits", target=2)
    signed, unsigned = SessionFactory.create_batch(2, group=group)
    for session in (signed, unsigned):
        GoalTry.objects.create(session=session, goal=goal, result="own")
    note = notes.blank_note(signed, maya)
    notes.save_draft(note, {"note": "Joined in."})
    notes.sign(note, owner)
    theo.delete()
    Goal.objects.update(text="Waits for a turn", target=5)
    Session.objects.update(kind="class", expected=0, group_size=0, led_by_name="")
    Session.objects.filter(pk=unsigned.pk).update(ended_at=unsigned.started_at + timedelta(hours=3))
    GoalTry.objects.update(target=0, out_of=0)

    migration.fill_sessions(apps, None)
    migration.fill_targets(apps, None)

    facts = "kind", "group_size", "led_by_name", "length_is_estimate", "goal_tries__target"
    assert list(Session.objects.order_by("pk").values_list(*facts)) == [
        ("small-group", 2, "Ona Reyes", False, 2),
        ("individual", 1, "Ona Reyes", True, 5),
    ]
