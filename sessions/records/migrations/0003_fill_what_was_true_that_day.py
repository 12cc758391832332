"""A signed note is the best witness of its day. Where there is none, today's state stands in."""

import re
from collections import defaultdict
from datetime import timedelta

from django.db import migrations
from django.db.models import Count, OuterRef, Q, Subquery

OVERRUN = timedelta(minutes=10)


def fill_sessions(apps, schema_editor):
    Session, Note = apps.get_model("records", "Session"), apps.get_model("records", "Note")
    sessions = Session.objects.select_related("group", "led_by").annotate(
        entries=Count("attendance"), absent=Count("attendance", filter=Q(attendance__status="absent"))
    )
    signed = defaultdict(dict)
    for note, facts in _signed_facts(Note):
        signed[note.session_id] |= {label: (note.signed_at, block["text"]) for label, block in facts}
    for session in sessions:
        facts, came = signed[session.pk], session.entries - session.absent
        erased = 0
        if "Group size" in facts:
            signed_at, size = facts["Group size"]
            # A note from before attendance was confirmed may count a child who was absent.
            confirmed_since = signed_at < (session.attendance_confirmed_at or signed_at)
            erased = max(0, int(size.split()[0]) - (session.entries if confirmed_since else came))
        expected = session.entries + erased
        kind = "individual" if expected == 1 else "small-group"
        leader = session.led_by.name or session.led_by.username
        Session.objects.filter(pk=session.pk).update(
            kind="class" if session.group.is_class else kind,
            expected=expected,
            group_size=came + erased,
            led_by_name=facts["Led by"][1] if "Led by" in facts else leader,
            length_is_estimate=_is_in_doubt(session),
        )


def _is_in_doubt(session):
    if session.ended_at is None or session.attendance_confirmed_at or session.on_paper:
        return False
    longest = timedelta(minutes=session.planned_minutes) + OVERRUN
    return not timedelta() <= session.ended_at - session.started_at <= longest


def fill_targets(apps, schema_editor):
    GoalTry, Goal = apps.get_model("records", "GoalTry"), apps.get_model("roster", "Goal")
    goal = Goal.objects.filter(pk=OuterRef("goal"))
    GoalTry.objects.update(target=Subquery(goal.values("target")), out_of=Subquery(goal.values("out_of")))
    tried = defaultdict(dict)
    rows = GoalTry.objects.values_list("session", "goal__child", "goal", "goal__text")
    for session, child, pk, text in rows.order_by("goal").distinct():
        tried[session, child][pk] = text
    for note, facts in _signed_facts(apps.get_model("records", "Note")):
        goals = tried[note.session_id, note.child_id]
        blocks = [block for label, block in facts if label == "Goal"]
        # A note lists its goals in order, so even a reworded one is found.
        if len(blocks) == len(goals):
            pairs = zip(goals, blocks, strict=True)
        else:
            pairs = ((pk, b) for pk, text in goals.items() for b in blocks if b["text"] == text)
        for pk, block in pairs:
            if found := re.search(r"target (\d+) of (\d+)", block.get("aside", "")):
                tries = GoalTry.objects.filter(session=note.session_id, goal=pk)
                tries.update(target=int(found[1]), out_of=int(found[2]))


def _signed_facts(note_model):
    notes = note_model.objects.filter(signed_at__isnull=False, in_error=False)
    for note in notes.order_by("signed_at").iterator():
        blocks = [block for block in note.frozen or [] if block["kind"] in ("fact", "detail")]
        yield note, [(block.get("label"), block) for block in blocks if block.get("text")]


class Migration(migrations.Migration):
    dependencies = [("records", "0002_what_was_true_that_day")]

    operations = [
        migrations.RunPython(fill_sessions, migrations.RunPython.noop),
        migrations.RunPython(fill_targets, migrations.RunPython.noop),
    ]
