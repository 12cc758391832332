import pytest
from django import forms
from django.urls import reverse

from safeforms.shown import AsShown
from sessions.roster.models import Child, Group
from sessions.staff.models import School
from tests.factories import FacilitatorFactory
from tests.safeforms.pages import filled, submit


@pytest.fixture
def laptop(client_of, owner):
    return client_of(owner)


@pytest.fixture
def maya(group):
    return Child.objects.filter(name="Maya")


@pytest.fixture
def path(maya):
    return reverse("roster:edit-child", args=[maya.get().pk])


def test_a_page_left_open_keeps_both_changes_and_says_what_differs(laptop, maya, path):
    left_open = laptop.get(path)
    maya.update(hints=False, grade="3", language="es")

    told = laptop.post(path, filled(left_open, "name", nicknames="May"))

    assert set(told.context["form"].errors) == {"hints", "grade", "language"}
    assert "changed to “off”" in told.text
    assert "hints" not in filled(told, "name")
    assert maya.get().nicknames == ""
    assert laptop.post(path, filled(told, "name")).status_code == 302
    stored = maya.values_list("nicknames", "hints", "grade", "language")
    assert stored.get() == ("May", False, "3", "es")


def test_two_changes_to_one_field_are_both_shown_before_one_wins(laptop, maya, path):
    left_open = laptop.get(path)
    maya.update(nicknames="<Mimi>")

    told = laptop.post(path, filled(left_open, "name", nicknames="May"))

    assert "“&lt;Mimi&gt;”" in told.text
    assert maya.get().nicknames == "<Mimi>"
    laptop.post(path, filled(told, "name"))
    assert maya.get().nicknames == "May"


def test_the_same_change_made_twice_is_no_difference(laptop, maya, path):
    left_open = laptop.get(path)
    maya.update(nicknames="May", hints=False)

    sent = filled(left_open, "name", nicknames="May ", hints=None)

    assert laptop.post(path, sent).status_code == 302


@pytest.mark.parametrize(
    "shown",
    [None, "", "{", "[[1]]", "7", "[" * 5000],
    ids=["missing", "blank", "broken", "list", "number", "deep"],
)
def test_a_field_that_does_not_say_what_it_showed_is_stale(laptop, maya, path, shown):
    sent = filled(laptop.get(path), "name", name="Mia", **{"shown-name": shown})

    told = laptop.post(path, sent)

    assert told.context["form"].has_error("name", "stale")
    assert maya.get().name == "Maya"
    assert filled(told, "name")["name"] == ["Mia"]


def test_a_post_that_showed_nothing_keeps_its_typing_and_blanks_nothing(laptop, maya, path):
    maya.update(legal_name="Maya Lopez", read_aloud=True)
    stored = maya.values_list("nicknames", "legal_name", "read_aloud")

    told = laptop.post(path, {"name": "Maya", "nicknames": "May"})

    assert "“Maya Lopez”, which your page did not show" in told.text
    assert stored.get() == ("", "Maya Lopez", True)
    assert laptop.post(path, filled(told, "name")).status_code == 302
    assert stored.get() == ("May", "Maya Lopez", True)


def test_ticks_are_merged_one_by_one(laptop, group, colleague, outsider):
    left_open = laptop.get(reverse("roster:edit-group", args=[group.pk]))
    newcomer, path = FacilitatorFactory(), reverse("roster:share-group", args=[group.pk])
    group.co_facilitators.set([newcomer])

    ticks = [colleague.pk, outsider.pk]
    told = laptop.post(path, filled(left_open, "co_facilitators", co_facilitators=ticks))
    assert set(group.co_facilitators.all()) == {newcomer}
    laptop.post(path, filled(told, "co_facilitators"))

    assert set(group.co_facilitators.all()) == {newcomer, outsider}


class Minutes(AsShown, forms.Form):
    maya = forms.IntegerField()
    theo = forms.IntegerField(required=False)


def test_a_value_that_the_page_had_no_field_for_is_shown_before_anything_is_saved():
    form = Minutes({"maya": "20", "shown-maya": '"30"'}, initial={"maya": 30, "theo": 10})

    assert list(form.errors) == ["theo"]
    assert [field.value() for field in form] == ["20", "10"]


def test_an_empty_field_that_the_page_did_not_have_is_no_conflict():
    form = Minutes({"maya": "20", "shown-maya": '"30"'}, initial={"maya": 30})

    assert form.is_valid()
    assert form.cleaned_data == {"maya": 20, "theo": None}


def test_line_breaks_stored_as_two_characters_are_no_difference(laptop, group):
    Group.objects.update(agreements="Listen\r\nBe kind")
    path = reverse("roster:edit-group", args=[group.pk])

    assert laptop.post(path, filled(laptop.get(path), "name", name="Owls")).status_code == 302


@pytest.mark.parametrize(("extra", "is_saved"), [("", True), ("x", False)])
def test_a_line_break_counts_as_one_character(client_of, db, extra, is_saved):
    typed = "\r\n".join(["x" * 49] * 80) + "x" + extra
    administrator = client_of(FacilitatorFactory(is_superuser=True))

    submit(administrator, reverse("staff:school"), {"concern_procedure": typed})

    assert len(School.current().concern_procedure) == (4000 if is_saved else 0)
