from urllib.parse import unquote, urldefrag, urljoin

import pytest
from lxml.html import fromstring

from sessions.staff.views.manual import CONTENTS, DOCS

pytestmark = pytest.mark.django_db


def test_help_leads_to_every_page_of_the_manual_and_no_link_is_broken(client):
    ids, links, waiting = {}, set(), ["/help/"]
    while waiting:
        path = waiting.pop()
        answer = client.get(path)
        assert answer.status_code == 200, path
        ids[path] = set()
        if answer["Content-Type"].startswith("text/html"):
            (article,) = fromstring(answer.content).xpath("//article")
            ids[path] = set(article.xpath(".//@id"))
            assert not article.xpath(".//img[contains(@src, '//')]"), "Help must work offline"
            found = {urljoin(path, to) for to in article.xpath(".//@href | .//@src")}
            links |= {urldefrag(link) for link in found if link.startswith("/")}
        waiting = list({link.url for link in links} - set(ids))

    assert [each for each in links if unquote(each.fragment) not in {"", *ids[each.url]}] == []
    pages = {file.relative_to(DOCS).as_posix() for file in DOCS.rglob("*.md")} - {CONTENTS}
    assert {page for page in pages if f"/help/{page}" not in ids} == set()


@pytest.mark.parametrize("name", ["../pyproject.toml", "%2e%2e/manage.py", "/etc/passwd", "guide"])
def test_help_serves_nothing_but_the_manual(client, name):
    assert client.get(f"/help/{name}").status_code == 404
