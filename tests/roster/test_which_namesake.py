import re

from sessions.roster.models import Child
from tests.paperwork.pages import words


def test_a_page_about_one_child_says_which_namesake(client_of, owner, group):
    second = group.current_children()[1]
    Child.objects.update(name="Sam")

    for page in ("", "settings/", "goals/new/", "progress-report/", "export/"):
        text = words(client_of(owner).get(f"/children/{second.pk}/{page}"))
        assert re.findall(r"Sam\b(?: \(\d\))?", text)[0] == "Sam (2)", page
