import io
import json

import pytest
from openpyxl import Workbook

from config.cli import main
from questions.files.source import UnreadableFile
from sessions.roster.class_lists.reader import ClassList, Listed

MAYA = Listed("Maya", "Maya Lopez", "041", "3")


def read(text):
    return ClassList(text.encode()).children()


@pytest.mark.parametrize(
    "text",
    [
        "Student_Number\tFirst_Name\tLast_Name\tGrade_Level\tIEP\n041\tMaya\tLopez\t3\tY",
        'Pupil ID,"Name (Last, First)",Year\n041,"Lopez, Maya",03',
        "Student ID,Student Name,Gr\n041,Lopez, Maya,3",
        "Parent first name;Name;Surname;Student #;Grade\nRosa;Maya;Lopez;041;3",
        "Students\nPrinted 9/1\n\nID,Student,Grade\n041,Maya Lopez,3\n,,\n,Total: 1,",
        "Matrícula,Nombre,Apellidos,Grado\n041,Maya,Lopez,3",
        "State ID,Local ID,Student's name,Grade,Teacher name\n99,041,Maya Lopez,3,",
        'Students.First_Name,Students.Last_Name,ID,Grade\nMaya,Lopez,="041",3.0',
        "sourcedId,status,role,givenName,familyName,identifier,grades\n"
        "a,,student,Maya,Lopez,041,03\nb,,teacher,Rosa,Quill,T9,\nc,tobedeleted,student,Al,Roy,7,",
        "ID,Name,Grade,Course\n041,Maya Lopez,3,Art\nID,Name,Grade,Course\n041,Maya Lopez,3,Math",
        "x," * 90 + "ID,Name,Grade\n" + "y," * 90 + "041,Maya Lopez,3",
    ],
)
def test_an_export_is_read_however_it_is_laid_out(text):
    assert read(text) == [MAYA]


@pytest.mark.parametrize(
    ("text", "name", "legal_name"),
    [
        ("Lopez, Maya R", "Maya", "Maya R Lopez"),
        ("Room 12\n1. Maya Lopez", "Maya", "Maya Lopez"),
        ("Name\nde la Cruz, Ana", "Ana", "Ana de la Cruz"),
        ("King, Theo, Jr.", "Theo", "Theo King Jr."),
        ("LOPEZ, MAYA", "Maya", "MAYA LOPEZ"),
        ("First,Middle,Last\nMary Jo,K,Park", "Mary Jo", "Mary Jo K Park"),
        ("Legal first name,Last name,Preferred name\nTheodore,Park,Theo", "Theo", "Theodore Park"),
        ("First,Last\nKid2,List", "Kid2", "Kid2 List"),
        ("Display name,Legal name\nTheo Park,Theodore Park", "Theo", "Theodore Park"),
        ("ID,Name\n1,Maya", "Maya", "Maya"),
    ],
)
def test_children_see_a_first_name_and_the_legal_one_is_whole(text, name, legal_name):
    assert read(text) == [Listed(name, legal_name)]


@pytest.mark.parametrize(
    "text",
    [
        "41\tRiverton\tMaya\tLopez\tF\tIEP",
        "Students\n41,Riverton,Maya",
        "Maya,Lopez\nTheo,Park",
        "Maya Lopez, IEP",
        "Maya,Lopez,student\nTheo,Park,student",
        "ID,Parent name,Teacher\n41,Rosa Lopez,Quill",
        "First name,First name\nMaya,Rosa",
    ],
)
def test_a_doubt_about_the_name_is_a_question(text):
    with pytest.raises(UnreadableFile, match="which column"):
        read(text)


def test_an_id_that_cannot_be_trusted_is_dropped_and_reported():
    found = ClassList(b"ID,Name\n7,Maya\n7,Theo\n4.41E+11,Imani\n8,")

    assert [child.student_id for child in found.children()] == ["7", "", ""]
    assert [problem.where for problem in found.report.problems] == ["Line 3", "Line 4", "Line 5"]


def test_a_workbook_may_have_a_sheet_for_each_class():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Confidential"])
    for title, rows in {
        "3": [["Name", "ID", *"x" * 60, "Teacher"], ["Maya Lopez", 41, *"y" * 60, "Quill"]],
        "4": [["Last", "First"], ["Park", "Theo"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)

    assert ClassList(file.getvalue()).children() == [
        Listed("Maya", "Maya Lopez", "41", "", "Quill"),
        Listed("Theo", "Theo Park"),
    ]


def test_the_command_prints_the_children_or_one_line(tmp_path, capfd):
    file = tmp_path / "list.csv"
    file.write_text("Name,ID,Lunch\nMaya Lopez,041,Free")
    assert main(["roster", "read", str(file)]) == 0
    assert json.loads(capfd.readouterr().out)["children"] == [
        {"name": "Maya", "legal_name": "Maya Lopez", "student_id": "041"}
    ]

    file.write_text("041,Maya,Lopez")
    assert main(["roster", "read", str(file)]) == 1
    printed = capfd.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)


@pytest.mark.parametrize(
    "text",
    [
        "Ms. Quill’s readers\nMaya Lopez\nTheo Park",
        "Tuesday group\n\nMaya Lopez\nTheo Park",
        "Brave Owls\nLopez, Maya\nPark, Theo",
        "Brave Owls\nRiverton Elementary\n1. Maya Lopez\n2. Theo Park",
    ],
)
def test_a_title_over_bare_names_is_no_child(text):
    found = ClassList(text.encode())

    assert [child.legal_name for child in found.children()] == ["Maya Lopez", "Theo Park"]
    assert "looks like a title" in str(found.report.problems[0])


@pytest.mark.parametrize(
    ("cell", "student_id"),
    [("4,411", "4411"), ("1,204,411.00", "1204411"), ("44,11", "44,11"), ("04-411", "04-411")],
)
def test_an_id_loses_only_what_excel_added(cell, student_id):
    assert read(f'ID,Name\n"{cell}",Maya')[0].student_id == student_id
