import pytest
from django.core.exceptions import ValidationError

from sessions.roster.pasted import names_in


@pytest.mark.parametrize(
    "text",
    [
        "Maya\nTheo",
        "\ufeff  Maya \r\n\r\n\t\r\nTheo\u200b\r\n",
        "• Maya\n• Theo",
        "- Maya\n* Theo",
        "\uf0b7\tMaya\no\tTheo",
        "1. Maya\n2) Theo",
        "(1) Maya\n10 Theo",
        "a. Maya\nb. Theo",
        "- [ ] Maya\n- [x] Theo",
        "Maya,\nTheo;\n-----\n3.",
        "Name\nMaya\nTheo",
        "First name\tGrade\n1042\tMaya\t3rd\tmaya@example.org\n1043\tTheo\t2018-04-02",
    ],
)
def test_a_list_is_read_however_it_was_laid_out(text):
    assert names_in(text) == ["Maya", "Theo"]


@pytest.mark.parametrize(
    "name",
    ["Mary-Jo O’Neil", "J. R.", "Sam T.", "Lopez, Maya", "Sam 2", "نور", "李明", "Zoë", "Name"],
)
def test_a_name_is_left_as_it_is(name):
    assert names_in(name) == [name]


def test_first_and_last_names_in_two_columns_are_one_child():
    assert names_in("Maya\tLopez\t3\nTheo\tPark\t4") == ["Maya Lopez", "Theo Park"]


def test_a_row_that_a_class_list_leaves_out_is_not_dropped_in_silence():
    with pytest.raises(ValidationError, match="Line 3: “Role” says “Lecturer”"):
        names_in("Name,Role\nMaya Lopez,Student\nRosa Quill,Lecturer")


def test_a_lone_line_with_commas_is_a_list():
    assert names_in("Maya, Theo, Imani") == ["Maya", "Theo", "Imani"]


def test_an_accent_typed_apart_is_joined_to_its_letter():
    assert names_in("Jose\u0301") == ["José"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("ID\tFirst name\tLast name\tIEP\tParent\n41\tMaya\tLopez\tAutism\tRosa", "Maya"),
        ("Student,Grade,Notes\nMaya Lopez,3,Bites", "Maya"),
        ("41\tMaya\tLopez\tF\tIEP\tFree lunch", None),
        ("41\tMaya\tBites\tF\tIEP", None),
        ("Maya\tAnxiety", "Maya"),
        ("41,Maya,Lopez,F,IEP\n", None),
        ("41;Maya;F;ELL", "Maya"),
        ("41\tRiverton\tMaya\tLopez\tF", None),
        ("Maya Lopez\tBites", None),
        ("Maya Lopez F IEP Free lunch", None),
    ],
)
def test_another_column_never_becomes_part_of_a_name(text, name):
    if name:
        assert names_in(text) == [name]
    else:
        with pytest.raises(ValidationError, match="more than names"):
            names_in(text)
