"""Neither a figure in the principal's report nor the difference of any rests on a child or two."""

import random
from datetime import UTC, date, datetime
from itertools import chain, combinations, product

import pytest
from django.urls import reverse

from sessions.reports.totals import Totals, _rows_to_show
from tests.factories import GroupFactory, SessionFactory
from tests.paperwork.pages import words

LEFT_OUT = "fewer than three children are left out"


@pytest.fixture
def meet(owner):
    def met(size, *months):
        group = GroupFactory(owner=owner, children=[f"Kid{n}" for n in range(size)])
        for month in months:
            SessionFactory(group=group, started_at=datetime(2025, month, 10, 15, tzinfo=UTC))

    return met


@pytest.fixture
def opened(client_of, owner):
    return lambda: client_of(owner).get(reverse("reports:principal-report"), {"start": ""})


def rows(page):
    report = page.context["report"]
    return [name.removesuffix(" 2025") for name, _ in report.by_kind + report.by_month]


def test_rows_of_three_children_are_all_shown(meet, opened):
    meet(4, 2, 3)
    for _ in range(3):
        meet(1, 3)

    page = opened()

    assert rows(page) == ["Individual", "Small group", "February", "March"]
    assert page.context["report"].by_kind[0][1] == Totals(3, 3, 3, 90, 90)
    assert "7 of 7 (100%) 120 210" in words(page)
    assert LEFT_OUT not in words(page)


def test_two_children_get_no_report_and_their_counselor_still_sees_the_totals(
    meet, opened, client_of, owner
):
    meet(2, 2)

    assert LEFT_OUT in words(opened())
    assert "minutes" not in words(opened())
    assert "Children seen 2" in words(
        client_of(owner).get(reverse("reports:reports"), {"start": ""})
    )


def test_a_row_that_is_left_out_takes_another_with_it(meet, opened):
    meet(5, 1)
    meet(3, 2)
    meet(1, 3)

    page = opened()

    assert rows(page) == ["January"]
    assert "Children seen 9" in words(page)
    assert LEFT_OUT in words(page)
    assert "By kind" not in words(page)


def test_a_kind_taken_from_a_month_does_not_leave_one_child(meet, opened):
    meet(4, 2)
    for month in (2, 3, 3, 3):
        meet(1, month)

    assert rows(opened()) == ["February", "March"]


def subsets(items):
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


def test_no_rows_of_one_table_taken_from_rows_of_the_other_leave_too_few():
    chance, with_both = random.Random(0), 0
    for _ in range(300):
        cells = {
            key: set(chance.sample(range(9), chance.randint(0, 5)))
            for key in product("abc", [date(2025, month, 1) for month in (1, 2, 3)])
            if chance.random() < 0.6
        }
        kinds, months = _rows_to_show(cells)
        with_both += bool(kinds and months)
        for these, those in product(subsets(kinds), subsets(months)):
            difference = {key for key in cells if (key[0] in these) != (key[1] in those)}
            for left in (difference, cells.keys() - difference):
                if left and (these or those):
                    assert len(set().union(*(cells[key] for key in left))) >= 3, cells
    assert with_both > 50
