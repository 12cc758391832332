import pytest

from sessions.roster.grades import ages_for
from sessions.roster.models import Child, Group
from sessions.roster.stays import leave
from tests.paperwork.pages import words


@pytest.mark.parametrize(
    ("grades", "ages"),
    [
        ("2", "6-8"),
        ("3rd", "6-8"),
        ("04|Grade 5|sixth", "9-11"),
        ("7|8B", "12-14"),
        ("Year 7", "9-11"),
        ("6/7", "9-11"),
        ("8|2", "6-8"),
        ("8|K4", "6-8"),
        ("8|", "12-14"),
        ("", "6-8"),
        ("8|Room 104", "6-8"),
    ],
)
def test_the_youngest_child_decides_and_an_unreadable_grade_may_be_young(grades, ages):
    assert ages_for(grades.split("|")) == ages


def test_a_group_follows_its_current_childrens_grades_unless_set(group, client_of, owner):
    Child.objects.update(grade="2")
    Child.objects.exclude(name="Maya").update(grade="7")
    assert Group.objects.get().ages == "6-8"

    leave(group.memberships.get(child__name="Maya"))
    assert Group.objects.get().ages == "12-14"

    Group.objects.update(age_band="9-11")
    assert Group.objects.get().ages == "9-11"
    assert "From their grades: 12 to 14" in words(client_of(owner).get(f"/groups/{group.pk}/edit/"))
