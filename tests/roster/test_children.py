from datetime import date

import pytest
from django.urls import reverse

from sessions.redaction.finder import find_names
from sessions.roster.models import Child, Goal
from sessions.roster.stays import join
from tests.factories import GroupFactory, SessionFactory
from tests.safeforms.pages import submit

GOAL = {"text": "Names a coping skill", "target": 4, "out_of": 5}


@pytest.fixture
def maya(group):
    return group.current_children()[0]


def test_settings_and_consent_are_saved(client_of, owner, maya):
    changes = {"name": "Maya L.", "nicknames": "May", "language": "es", "larger_text": "on"}
    changes |= {"hints": None}
    answer = {"consent_by": "Rosa L.", "consent_on": "2024-09-03", "allows_words": None}
    consent = {f"group-{maya.memberships.get().group_id}-{k}": v for k, v in answer.items()}
    submit(client_of(owner), reverse("roster:edit-child", args=[maya.pk]), changes | consent)

    maya.refresh_from_db()
    assert (maya.name, maya.nicknames, maya.language) == ("Maya L.", "May", "es")
    assert (maya.larger_text, maya.hints) == (True, False)
    stored = maya.memberships.values_list("consent", "consent_by", "consent_on", "allows_words")
    assert stored.get() == ("given", "Rosa L.", date(2024, 9, 3), False)


@pytest.mark.parametrize(
    ("former", "new", "has_met", "nicknames"),
    [
        ("Maya de Leon", "Mia", True, "Bee, Maya, Leon"),
        ("maya", "Mia", True, "Bee, maya"),
        ("Maya L.", "Maya Lopez", True, "Bee"),
        ("Myaa", "Maya", False, "Bee"),
    ],
)
def test_a_former_name_is_still_found(
    client_of, owner, group, maya, former, new, has_met, nicknames
):
    Child.objects.filter(pk=maya.pk).update(name=former)
    if has_met:
        SessionFactory(group=group)
    changes = {"name": new, "nicknames": "Bee", "language": "en"}

    page = submit(
        client_of(owner), reverse("roster:edit-child", args=[maya.pk]), changes, follow=True
    )

    maya.refresh_from_db()
    assert (maya.name, maya.nicknames) == (new, nicknames)
    assert ("is now a nickname" in page.text) == (nicknames != "Bee")
    assert find_names("I sat with Maya", [maya])


@pytest.mark.parametrize("mistake", [{"name": "\u200b"}, {"language": "xx"}])
def test_a_mistake_is_pointed_out_and_the_rest_is_kept(client_of, owner, maya, mistake):
    changes = {"name": "Maya", "language": "en", "nicknames": "Bee"} | mistake
    page = submit(client_of(owner), reverse("roster:edit-child", args=[maya.pk]), changes)

    assert list(page.context["form"].errors) == list(mistake)
    assert 'value="Bee"' in page.text
    maya.refresh_from_db()
    assert maya.nicknames == ""


def test_a_goal_is_added_changed_closed_and_reopened(client_of, owner, group, maya):
    client = client_of(owner)
    submit(client, reverse("roster:new-goal", args=[maya.pk]), GOAL)
    goal = Goal.objects.get(child=maya, group=group, **GOAL)

    submit(client, reverse("roster:edit-goal", args=[goal.pk]), GOAL | {"target": 3})
    client.post(reverse("roster:close-goal", args=[goal.pk]))
    goal.refresh_from_db()
    assert goal.target == 3
    assert goal.closed_at

    client.post(reverse("roster:close-goal", args=[goal.pk]), {"reopen": ""})
    assert Goal.objects.get().closed_at is None


@pytest.mark.parametrize(
    "mistake", [{"target": 6}, {"target": 0}, {"out_of": 10**30}, {"text": "x" * 161}]
)
def test_a_goal_that_cannot_be_met_or_stored_is_refused(client_of, owner, maya, mistake):
    page = submit(client_of(owner), reverse("roster:new-goal", args=[maya.pk]), GOAL | mistake)

    assert list(page.context["form"].errors) == list(mistake)
    assert not Goal.objects.exists()


def test_a_goal_goes_only_into_a_group_that_i_lead(client_of, owner, outsider, maya):
    mine, theirs = GroupFactory(owner=owner), GroupFactory(owner=outsider)
    join(mine, maya)
    join(theirs, maya)

    for group in (theirs, mine):
        url = reverse("roster:new-goal", args=[maya.pk])
        submit(client_of(owner), url, GOAL | {"group": group.pk})

    goal = Goal.objects.get()
    assert goal.group == mine
    assert client_of(outsider).get(reverse("roster:edit-goal", args=[goal.pk])).status_code == 404
