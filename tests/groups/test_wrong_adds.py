import pytest

from sessions.roster.models import Child, Goal
from sessions.roster.services import add_child
from tests.factories import GroupFactory, SessionFactory
from tests.paperwork.pages import url, words
from tests.roster.test_class_lists import READ
from tests.roster.test_matching import as_mine_and_updated
from tests.safeforms.pages import shown_on

DETAILS = ("legal_name", "student_id", "grade", "teacher")


@pytest.fixture
def me(client_of, owner):
    return client_of(owner)


@pytest.fixture
def maya(group):
    Child.objects.filter(name="Maya").update(grade="2", teacher="Quill")
    SessionFactory(group=group)
    return group.current_children()[0]


@pytest.fixture
def larks(me, owner, maya):
    """A group to which Maya was added in another Maya's place."""
    larks = GroupFactory(owner=owner, name="Larks")
    page = me.post(READ, {"pasted": "ID,Name,Grade,Teacher\n9000,Maya Ortiz,5,Roy"})
    me.post(url("roster:class-list", larks), as_mine_and_updated(page))
    assert details(maya) == ("Maya Ortiz", "9000", "5", "Roy")
    return larks


def details(child):
    return Child.objects.values_list(*DETAILS).get(pk=child.pk)


def undo(client, group, child, page=None):
    address = url("groups:undo-adding", group, child)
    return client.post(address, shown_on(page or client.get(address)))


def test_undoing_puts_back_what_the_list_changed_and_leaves_nothing(me, group, larks, maya):
    Goal.objects.create(child=maya, group=larks, text="Waits")
    kept = Goal.objects.create(child=maya, group=group, text="Shares")
    larks.memberships.update(consent="sent")

    undo(me, larks, maya)

    assert details(maya) == ("", "", "2", "Quill")
    assert [each.group for each in maya.memberships.all()] == [group]
    assert (list(maya.goals.all()), maya.attendance.count()) == ([kept], 1)


def test_two_wrong_adds_are_undone_oldest_first(me, owner, larks, maya):
    wrens = GroupFactory(owner=owner, name="Wrens")
    page = me.post(READ, {"pasted": "ID,Name,Grade,Teacher\n9000,Maya Ortiz,6,Zed"})
    me.post(url("roster:class-list", wrens), as_mine_and_updated(page))
    assert details(maya)[2:] == ("6", "Zed")

    undo(me, larks, maya)
    undo(me, wrens, maya)

    assert details(maya)[2:] == ("2", "Quill")


def test_it_works_after_removing_and_keeps_a_later_change(me, larks, maya):
    me.post(url("groups:remove-child", larks, maya))
    Child.objects.filter(pk=maya.pk).update(teacher="Abara")

    undo(me, larks, maya)

    assert details(maya) == ("", "", "2", "Abara")


def test_a_new_child_goes_whole_but_only_as_the_page_showed(me, group):
    SessionFactory(group=group)
    nia = add_child(group, "Nia")
    left_open = me.get(url("groups:undo-adding", group, nia))
    Goal.objects.create(child=nia, group=group, text="Waits")

    told = undo(me, group, nia, left_open)
    assert "Not done yet" in words(told)
    undo(me, group, nia, told)

    assert not Child.objects.filter(name="Nia").exists()
    assert undo(me, group, nia, told).url == url("roster:members", group)


@pytest.mark.parametrize("since", ["session", "refusal"])
def test_a_session_or_a_refusal_is_never_undone(me, larks, maya, since):
    left_open = me.get(url("groups:undo-adding", larks, maya))
    if since == "session":
        SessionFactory(group=larks)
    else:
        larks.memberships.update(consent="declined")

    assert since in words(undo(me, larks, maya, left_open))
    assert larks.current_children() == [maya]
