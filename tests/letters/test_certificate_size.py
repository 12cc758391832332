"""A certificate is one page, however long the child's name."""

import re
from io import BytesIO

import docx
import pytest

from sessions.roster.models import LONGEST_NAME, Child
from sessions.staff.models import School
from tests.factories import GroupFactory
from tests.server import sign_in

NAMES = ["Maya", "Maria Guadalupe Hernandez", "W" * 25, "W" * LONGEST_NAME]


def address(group, form, children):
    chosen = "&".join(f"children={child.pk}" for child in children)
    return f"/groups/{group.pk}/letters/certificate/?as={form}&{chosen}"


def test_a_longer_name_is_set_smaller_in_word(client_of, owner):
    group, client = GroupFactory(owner=owner, children=NAMES), client_of(owner)

    files = [client.get(address(group, "word", [c])).content for c in group.current_children()]

    sizes = [docx.Document(BytesIO(file)).styles["Heading 2"].font.size.pt for file in files]
    assert sizes == [54, 27, 17, 13]


@pytest.mark.services
def test_each_prints_on_one_page(server, new_page, owner):
    School(pk=1, name="Dr. Martin Luther King Jr. Elementary School").save()
    group, page = GroupFactory(owner=owner, children=NAMES), new_page()
    sign_in(page, server, owner)

    for language in ("en", "es"):
        Child.objects.update(language=language)
        page.goto(server.url + address(group, "print", group.current_children()))
        for paper in ("Letter", "A4"):
            printed = page.pdf(format=paper, landscape=True)
            assert len(re.findall(rb"/Type /Page\b", printed)) == len(NAMES)
