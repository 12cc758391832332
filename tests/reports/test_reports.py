import csv
import io
from datetime import UTC, datetime

import openpyxl
import pytest
from django.urls import reverse

from sessions.reports.totals import Totals
from sessions.staff.models import Access
from tests.factories import (
    GroupFactory,
    ResponseFactory,
    SessionFactory,
    mark_absent,
    with_long_names,
)

SPRING = {"start": "2025-02-01", "end": "2025-03-31"}
FORMULA = "=1+1"

pytestmark = with_long_names


@pytest.fixture(autouse=True)
def _spring(owner, outsider, group):
    """In Chicago: the group on the last evening of February, and one child in March."""
    owner.time_zone = "America/Chicago"
    owner.save()
    session = SessionFactory(group=group, started_at=datetime(2025, 3, 1, 1, 5, tzinfo=UTC))
    session.attendance.filter(child__name="Thelonious").update(status="late", minutes=20)
    mark_absent(session, "Immaculata")
    march = datetime(2025, 3, 10, 15, tzinfo=UTC)
    alone = GroupFactory(owner=owner, name="Persephone’s hour", children=[FORMULA])
    session = SessionFactory(
        group=alone, started_at=march, minutes=45, activity="Cards with Persephone"
    )
    ResponseFactory(session=session, topic="Persephone’s move")
    SessionFactory(group=alone, started_at=march, ended_at=None)
    SessionFactory(group=alone, started_at=datetime(2025, 4, 1, 15, tzinfo=UTC))
    SessionFactory(group=GroupFactory(owner=outsider, children=["Zed"]), started_at=march)


def download(client, extension, **query):
    return client.get(reverse("reports:service-log", args=[extension]), SPRING | query)


def test_the_service_log_has_a_row_for_each_child_and_columns_that_add_up(client_of, owner):
    text = download(client_of(owner), "csv").content.decode("utf-8-sig")

    columns = ("Date", "Session start", "Child", "Attendance", "Child minutes", "Staff minutes")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [tuple(row[name] for name in columns) for row in rows] == [
        ("2025-02-28", "19:05", "Marguerite", "Present", "30", "30"),
        ("2025-02-28", "19:05", "Thelonious", "Late", "20", ""),
        ("2025-02-28", "19:05", "Immaculata", "Absent", "0", ""),
        ("2025-03-10", "10:00", f"'{FORMULA}", "Present", "45", "45"),
    ]
    assert [row["Note"] for row in rows[1:3]] == ["Not signed", "Not needed"]
    assert Access.objects.filter(kind="exported", what="service log").count() == 4


def test_the_workbook_has_real_dates_and_numbers_and_no_formula(client_of, owner):
    response = download(client_of(owner), "xlsx")

    sheet = openpyxl.load_workbook(io.BytesIO(response.content)).active
    last = {heading.value: cell for heading, cell in zip(sheet[1], sheet[5], strict=True)}
    assert last["Date"].is_date
    assert last["Child minutes"].value == 45
    assert (last["Child"].value, last["Child"].data_type) == (FORMULA, "s")
    assert "service-log_2025-02-01_2025-03-31.xlsx" in response["Content-Disposition"]


def test_the_log_narrows_to_one_of_my_groups_only(client_of, owner, outsider, group):
    assert download(client_of(owner), "csv", group=group.pk).content.count(b"\n") == 4

    refused = download(client_of(outsider), "csv", group=group.pk)
    assert "Choose one from the list" in refused.text
    assert "Marguerite" not in refused.text


def test_the_principal_gets_staff_and_child_minutes(client_of, owner):
    report = client_of(owner).get(reverse("reports:principal-report"), SPRING).context["report"]

    assert report.overall == Totals(2, 4, 3, 75, 95)
    assert (report.children, report.groups, report.unconfirmed) == (3, 2, 2)


def test_the_principals_report_holds_no_name_title_or_topic(client_of, owner):
    page = client_of(owner).get(reverse("reports:principal-report"), SPRING).text

    assert "75%" in page
    assert not [
        name
        for name in ("Marguerite", "Thelonious", "Immaculata", "Persephone", "Tuesday")
        if name in page
    ]


@pytest.mark.parametrize(("came", "expected", "shown"), [(23, 24, 96), (299, 300, 99), (4, 4, 100)])
def test_attendance_is_rounded_but_never_up_to_everybody(came, expected, shown):
    assert Totals(came=came, expected=expected).percent == shown
