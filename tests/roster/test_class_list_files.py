import io
import json

import pytest
from docx import Document
from openpyxl import Workbook

from config.cli import main
from questions.files.source import UnreadableFile
from sessions.roster.class_lists.reader import ClassList, Listed
from tests.questions.samples import saved, workbook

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
        "01 Student ID,02 Student Last Name,03 Student First Name,04 Grade\n041,Lopez,Maya,3",
        "ID,Name,Grade,Teacher\n041,Maya Lopez,3,Roy\n041,Maya Lopez,3,Quill",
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
        ("Name\nVAN DIJK Emil", "Emil", "Emil VAN DIJK"),
        ("Name\nJJ Park", "JJ", "JJ Park"),
        ("Surname Forename\nPark Theo", "Theo", "Theo Park"),
        ("Apellido paterno,Apellido materno,Nombre(s)\nOchoa,Ríos,Ana", "Ana", "Ana Ochoa Ríos"),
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
        "#,Student,#,Student\n1,Maya Lopez,2,Theo Park",
        "ID,Name (parent)\n4411,Rosa Lopez",
        "First name,First name\nMaya,Rosa",
    ],
)
def test_a_doubt_about_the_name_is_a_question(text):
    with pytest.raises(UnreadableFile, match="which column"):
        read(text)


def test_an_id_that_cannot_be_trusted_is_dropped_and_reported():
    found = ClassList(b"ID,Name\n7001,Maya\n7001,Theo\n4.41E+11,Imani\n8001,")

    assert [child.student_id for child in found.children()] == ["7001", "", ""]
    assert [problem.where for problem in found.report.problems] == ["Line 3", "Line 4", "Line 5"]


def test_a_workbook_may_have_a_sheet_for_each_class():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Confidential"])
    for title, rows in {
        "3": [["Name", "ID", *"x" * 60, "Teacher"], ["Maya Lopez", 4411, *"y" * 60, "Quill"]],
        "4": [["Last", "First"], ["Park", "Theo"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)

    assert ClassList(file.getvalue()).children() == [
        Listed("Maya", "Maya Lopez", "4411", "", "Quill"),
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
    assert found.report.problems[0].where == "Line 1"


@pytest.mark.parametrize(
    ("cell", "student_id"),
    [
        ("4,411", "4411"),
        ("1,204,411.00", "1204411"),
        ("44,11", "44,11"),
        ("04-411", "04-411"),
        ("#4411", "4411"),
        ("204 417", "204417"),
    ],
)
def test_an_id_loses_only_what_excel_added(cell, student_id):
    assert read(f'ID,Name\n"{cell}",Maya')[0].student_id == student_id


def sorted_out(data):
    """Return the names of the children, and of the rows that can be brought back."""
    entries = ClassList(data.encode() if isinstance(data, str) else data).entries()
    return tuple(
        [entry.child.name for entry in entries if bool(entry.left_out) is is_left_out]
        for is_left_out in (False, True)
    )


@pytest.mark.parametrize(
    ("heading", "current", "other"),
    [
        ("Role", "Student", "Lecturer"),
        ("Role", "Student - Elementary", "Student Teacher"),
        ("Role", "pupil", ""),
        ("User type", "", "Staff"),
        ("Affiliation", "student", "volunteer"),
        ("Org Unit Path [Required]", "/Students/Grade 3", "/Students/Alumni"),
        ("Status", "Active", "Exited"),
        ("Enrollment status", "Enrolled", "Graduated"),
        ("status", "", "tobedeleted"),
        ("Enroll_Status", "0", "2"),
        ("Is active", "TRUE", "FALSE"),
        ("Withdrawn", "", "Y"),
        ("student.endDate", "", "10/02/2026"),
        ("Tag", "", "I"),
        ("Notes", "moved in from Ohio", "Moved 10/2"),
        ("Grade", "3rd", "Staff"),
        ("sourcedId,grades", "u1,03", "u2,"),
    ],
)
def test_only_known_words_for_a_current_student_count(heading, current, other):
    text = f"First,Last,{heading}\nMaya,Lopez,{current}\nRosa,Quill,{other}"

    assert sorted_out(text) == (["Maya"], ["Rosa"])


@pytest.mark.parametrize(
    "text",
    [
        "Name,IEP status\nMaya Lopez,Active\nTheo Park,Inactive",
        "Name,Exit date\nMaya Lopez,6/5/2027\nTheo Park,6/5/2027",
        "ID,Name,Grade\n4411,Maya Lopez,3\n,Theo Park,",
    ],
)
def test_a_child_who_is_still_at_the_school_is_not_left_out(text):
    assert sorted_out(text) == (["Maya", "Theo"], [])


@pytest.mark.parametrize("stray", ["Points Possible", "Manual Posting", "Ms. Quill", "Waiting"])
@pytest.mark.parametrize(
    "text",
    [
        "Student,Login,Section,Quiz\n{},,,10\nMaya Lopez,ml,Art,9\nTheo Park,tp,Art,8",
        "Lopez, Maya\n{}\nPark, Theo",
        "1. Maya Lopez\n2. Theo Park\n{}",
    ],
)
def test_a_row_unlike_the_others_is_left_out(text, stray):
    assert sorted_out(text.format(stray)) == (["Maya", "Theo"], [stray.split()[0]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sourcedId,givenName,familyName\nu1,Rosa,Quill", "no role or grade"),
        ("Student number,First,Last,Relationship\n4411,Rosa,Lopez,Mother", "says “Mother”"),
    ],
)
def test_a_list_that_shows_no_student_is_refused_with_the_cause(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("headings", "first", "second", "student_id"),
    [
        ("Student_id,Student_number", "88120031,550123", "88120032,550124", "550123"),
        ("ID,SIS User ID", "5521,550123", "5522,550124", "550123"),
        ("Stu#,Student ID", "1412,550123", "1533,550124", "550123"),
        ("OrgDefinedId", "#4411", "#4412", "4411"),
        ("Student #,State ID", "1,900123", "2,900124", "900123"),
        ("Student ID", "412", "877", "412"),
        ("ID,SIS User ID", "5521,", "5522,", None),
        ("Student ID", "58da8c63d7dc0ca0680003ed", "58da8c63d7dc0ca0680003ee", None),
        ("Student #", "1.0", "4.0", None),
        ("Student #", "101", "104", None),
        ("ID", "5521", "5521", None),
        ("Locker number", "4411", "4412", None),
    ],
)
def test_the_id_is_the_schools_own_number_or_none_with_a_reason(
    headings, first, second, student_id
):
    found = ClassList(f"Name,{headings}\nMaya Lopez,{first}\nTheo Park,{second}".encode())

    assert found.children()[0].student_id == (student_id or "")
    assert [problem.where for problem in found.report.problems] == (
        [] if student_id else ["Student ID"]
    )


def test_a_mark_is_not_a_grade():
    assert read("Student,Current Grade\nMaya Lopez,B+") == [Listed("Maya", "Maya Lopez")]


def test_a_table_under_another_has_its_own_headings():
    text = "First,Last,Grade\nMaya,Lopez,3\n\nLast,First,Grade\nPark,Theo,4"

    assert [child.legal_name for child in read(text)] == ["Maya Lopez", "Theo Park"]


def test_a_row_that_is_hidden_in_excel_is_left_out_and_can_be_brought_back():
    book = workbook(Class=[("Name", "Grade"), ("Maya Lopez", 3), ("Theo Park", 4), ("Ana Ruiz", 3)])
    book.active.row_dimensions[3].hidden = True

    entries = ClassList(saved(book)).entries()

    assert [(entry.child.name, "hidden" in entry.left_out) for entry in entries] == [
        ("Maya", False),
        ("Theo", True),
        ("Ana", False),
    ]


@pytest.mark.parametrize("layout", ["table", "tabs", "List Bullet", "List Number"])
def test_a_word_document_is_read_without_the_text_around_its_list(layout):
    document, file = Document(), io.BytesIO()
    document.add_heading("Brave Owls")
    rows = [("Name", "Grade"), ("Maya Lopez", "3"), ("Theo Park", "4")]
    if layout == "table":
        for row, texts in zip(document.add_table(3, 2).rows, rows, strict=True):
            row.cells[0].text, row.cells[1].text = texts
    elif layout == "tabs":
        for tabs, (name, grade) in zip(("\t\t", "\t", "\t"), rows, strict=True):
            document.add_paragraph(f"{name}{tabs}{grade}")
    else:
        for name, _ in rows[1:]:
            document.add_paragraph(name, style=layout)
    document.add_paragraph("Updated in October" if layout != "tabs" else "Thanks")
    document.save(file)

    assert sorted_out(file.getvalue())[0] == ["Maya", "Theo"]
