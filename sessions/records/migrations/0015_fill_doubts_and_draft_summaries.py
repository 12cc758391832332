"""Marks children's names that are written in lower case, and the summaries that a plan drafted.

A name that is also a word, such as "leo", was not marked in lower case. As in the first marking, a
group's texts are checked against the children of everybody who leads or has led it.
"""

import re
from collections import defaultdict
from importlib import import_module

from django.db import migrations
from django.db.models import F

first_marking = import_module("sessions.records.migrations.0005_fill_names_and_choices")

WEEK = ["objective", "summary", "skill", "skill_es", "questions", "questions_es"]
SOURCES = [
    ("records.Session", "group", ["summary", "activity", "topics", "objective", "guests"]),
    ("records.Attendance", "session__group", ["reason"]),
    ("plans.MissedMeeting", "group", ["reason"]),
    ("plans.Week", "plan__group", WEEK),
    ("records.GoalReview", "goal__group", ["comment", "baseline"]),
    ("roster.Goal", "group", ["text"]),
    ("records.GoalTry", "session__group", ["wording"]),
    ("records.Response", "session__group", ["wording", "topic", "answer", "jot"]),
    ("records.QuickNote", "session__group", ["text"]),
    ("records.Note", "session__group", ["sections", "frozen", "addendum_draft"]),
    ("records.Addendum", "note__session__group", ["text"]),
]


def outsiders_by_group(apps):
    """Return the single words of the names of children who are known around each group."""
    members, groups_of = defaultdict(set), defaultdict(set)
    for group, name, nicknames, legal_name in apps.get_model("roster.Membership").objects.values_list(
        "group", "child__name", "child__nicknames", "child__legal_name"
    ):
        for whole in (name, legal_name):
            spellings = first_marking.spellings(whole, nicknames)
            members[group] |= {word for word, *more in spellings if not more}
    for adults in ("owner", "co_facilitators", "sessions__led_by"):
        for group, adult in apps.get_model("roster.Group").objects.values_list("pk", adults).distinct():
            if adult:
                groups_of[adult].add(group)
    outsiders = defaultdict(set)
    for groups in groups_of.values():
        known = set().union(*(members[group] for group in groups))
        for group in groups:
            outsiders[group] |= known - members[group]
    return outsiders


def spans(text, names):
    for word in first_marking.WORD.finditer(text):
        if not word[0].islower() or re.match("['’]t", text[word.end() : word.end() + 2]):
            continue
        folded = word[0] if word[0].isascii() else first_marking.fold(word[0])
        if folded in names:
            yield word.span()
        elif folded.removesuffix("s") in names:
            yield word.start(), word.end() - 1


def mark_lower_case_names(apps, schema_editor):
    NameMark = apps.get_model("records.NameMark")
    for group, names in outsiders_by_group(apps).items():
        for label, to_group, fields in SOURCES if names else []:
            model = apps.get_model(label)
            table = model._meta.model_name
            marks = [
                NameMark(group_id=group, table=table, row=row["pk"], path=path, start=at, end=end)
                for row in model.objects.filter(**{to_group: group}).values("pk", *fields)
                for field in fields
                for path, text in first_marking.texts(field, row[field])
                for at, end in spans(text, names)
            ]
            NameMark.objects.bulk_create(marks, ignore_conflicts=True)


def find_draft_summaries(apps, schema_editor):
    """Mark each summary that is still its week's, unless a note was signed on that session."""
    sessions = apps.get_model("records.Session").objects.exclude(summary="")
    untouched = sessions.filter(summary=F("week__summary")).exclude(notes__signed_at__isnull=False)
    sessions.filter(pk__in=list(untouched.values_list("pk", flat=True))).update(summary_is_a_draft=True)


class Migration(migrations.Migration):
    dependencies = [("records", "0014_doubts_and_draft_summaries")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mark_lower_case_names, find_draft_summaries)
    ]
