from datetime import date

from django.utils import timezone

from sessions.roster.models import Child, Goal
from sessions.roster.services import add_child
from tests.safeforms.pages import filled, submit

GOAL = {"target": 3, "out_of": 5}


def row(child, consent, **more):
    fields = {"consent": consent, "language": "en", "words_may_be_recorded": "on", **more}
    return {f"{child.pk}-{name}": value for name, value in fields.items()}


def save(client, group, data):
    return submit(client, f"/groups/{group.pk}/consent/", GOAL | data)


def test_one_save_sets_everybodys_consent_and_a_shared_goal(client_of, colleague, group):
    maya, theo, imani = group.current_children()
    data = row(maya, "given", consent_by="Rosa") | row(theo, "declined") | row(imani, "sent")
    goal = {"text": "Asks for a break", "children": [maya.pk, imani.pk]}

    save(client_of(colleague), group, data | goal)
    save(client_of(colleague), group, goal)

    maya, theo, imani = group.current_children()
    assert [child.consent for child in (maya, theo, imani)] == ["given", "declined", "sent"]
    assert (maya.consent_by, imani.consent_on) == ("Rosa", None)
    assert abs((theo.consent_on - timezone.localdate()).days) <= 1
    assert sorted(Goal.objects.values_list("child", "target")) == [(maya.pk, 3), (imani.pk, 3)]


def test_declining_stops_the_recording_of_words(client_of, owner, group):
    save(client_of(owner), group, row(group.current_children()[0], "declined"))

    assert [child.words_may_be_recorded for child in group.current_children()] == [
        False,
        True,
        True,
    ]


def test_an_old_page_undoes_no_refusal_and_leaves_a_newcomer_alone(client_of, owner, group):
    maya = group.current_children()[0]
    client, address = client_of(owner), f"/groups/{group.pk}/consent/"
    left_open = client.get(address)
    Child.objects.filter(pk=maya.pk).update(consent="declined")
    newcomer = add_child(group, "Ivy")

    page = client.post(address, filled(left_open, "text", **row(maya, "given")))

    assert "changed to “Declined”" in page.text
    assert Child.objects.get(pk=maya.pk).consent == "declined"
    assert Child.objects.get(pk=newcomer.pk).words_may_be_recorded


def test_naming_who_answered_gives_consent_and_keeps_the_rest(client_of, owner, group):
    maya = group.current_children()[0]
    Child.objects.update(legal_name="Maya Lopez", read_aloud=True, avatar="🦊")
    answer = {"consent_by": "Rosa", "consent_on": "2025-09-01"}

    submit(client_of(owner), f"/children/{maya.pk}/settings/", answer)

    maya.refresh_from_db()
    assert (maya.legal_name, maya.read_aloud, maya.avatar) == ("Maya Lopez", True, "🦊")
    assert (maya.consent, maya.consent_on) == ("given", date(2025, 9, 1))


def test_two_of_my_children_cannot_be_given_one_id(client_of, owner, group):
    Child.objects.filter(name="Theo").update(student_id="041")
    data = {"name": "Maya", "language": "en", "student_id": "41"}

    page = submit(client_of(owner), f"/children/{group.current_children()[0].pk}/settings/", data)

    assert "You have Theo under this student ID" in page.text


def test_a_slip_can_be_matched_to_one_of_two_namesakes(client_of, owner, group):
    Child.objects.filter(pk=add_child(group, "Maya").pk).update(legal_name="Maya Ortiz")

    for path in ("", "consent/", "letters/", "children/"):
        assert "Maya (2), Maya Ortiz" in client_of(owner).get(f"/groups/{group.pk}/{path}").text
