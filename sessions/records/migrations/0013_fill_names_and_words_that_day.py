"""A signed note is the best witness of a goal's words. Where there is none, today's stand in."""

import re
from collections import defaultdict
from datetime import timedelta

from django.db import migrations
from django.db.models import OuterRef, Subquery

# A signed note has these in place of a name, and so has a goal after an erasure.
PEER = re.compile("a peer|otro estudiante", re.IGNORECASE)


def fill_group_names(apps, schema_editor):
    group = apps.get_model("roster", "Group").objects.filter(pk=OuterRef("group"))
    for label in ("records.Session", "plans.MissedMeeting"):
        apps.get_model(label).objects.update(group_name=Subquery(group.values("name")))


def fill_wordings(apps, schema_editor):
    """Go back from today. An unsigned session takes the words of the next that is known."""
    GoalTry, Goal = apps.get_model("records", "GoalTry"), apps.get_model("roster", "Goal")
    goal = Goal.objects.filter(pk=OuterRef("goal"))
    GoalTry.objects.update(wording=Subquery(goal.values("text")))
    signed = _signed_wordings(apps)
    for goal in Goal.objects.all():
        later = goal.text, goal.target, goal.out_of
        days = goal.tries.values_list("session", "session__started_at", "target", "out_of")
        for session, started_at, target, out_of in days.distinct().order_by("-session__started_at"):
            words = signed.get((session, goal.pk), later[0])
            words = next((known for known in (goal.text, later[0]) if _same(known, words)), words)
            if words != goal.text:
                goal.tries.filter(session=session).update(wording=words)
            if (words, target, out_of) != later:
                later, until = (words, target, out_of), started_at + timedelta(seconds=1)
                goal.former.create(text=words, target=target, out_of=out_of, until=until)


def _signed_wordings(apps):
    """Return words by session and goal. A note lists the goals that were tried, in order."""
    tried = defaultdict(list)
    rows = apps.get_model("records", "GoalTry").objects.values_list("session", "goal__child", "goal")
    for session, child, goal in rows.order_by("goal").distinct():
        tried[session, child].append(goal)
    today = defaultdict(list)
    for child, goal, text in apps.get_model("roster", "Goal").objects.values_list("child", "pk", "text"):
        today[child].append((goal, text))
    found = {}
    notes = apps.get_model("records", "Note").objects.filter(signed_at__isnull=False, in_error=False)
    for note in notes.iterator():
        blocks = [each for each in note.frozen or [] if each["kind"] == "detail"]
        texts = [each["text"] for each in blocks if each.get("label") == "Goal"]
        goals = tried[note.session_id, note.child_id]
        if len(texts) == len(goals):
            for goal, text in zip(goals, texts, strict=True):
                # Since signing, a try may have been removed and one at another goal added.
                owners = [pk for pk, words in today[note.child_id] if _same(words, text)]
                if goal in owners or not owners:
                    found[note.session_id, goal] = text[:160]
    return found


def _same(one, other):
    """Return whether two texts differ only by names that were taken out of one."""
    return any(
        re.fullmatch(".+".join(map(re.escape, PEER.split(pattern))), text)
        for pattern, text in ((one, other), (other, one))
    )


class Migration(migrations.Migration):
    dependencies = [
        ("plans", "0005_group_name_that_day"),
        ("records", "0012_names_and_words_that_day"),
        ("roster", "0006_former_names_and_goals"),
    ]

    operations = [
        migrations.RunPython(fill_group_names, migrations.RunPython.noop),
        migrations.RunPython(fill_wordings, migrations.RunPython.noop),
    ]
