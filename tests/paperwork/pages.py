"""Filling in a page's own forms, so that tests send what a browser would."""

from io import BytesIO

import docx
from django.urls import reverse
from lxml import html

DRAWING = [{"color": 1, "points": [100, 100, 300, 200]}, {"color": 4, "points": [500, 400]}]


def url(name, *rows):
    return reverse(name if ":" in name else f"paperwork:{name}", args=[row.pk for row in rows])


def dom(response):
    return html.fromstring(response.text)


def words(response):
    return " ".join(dom(response).find(".//main").text_content().split())


def word_text(response):
    file = docx.Document(BytesIO(response.content))
    footer = file.sections[0].footer.paragraphs
    return "\n".join([file.core_properties.title, *(p.text for p in [*file.paragraphs, *footer])])


def every_form(client, address, **query):
    """A record as copied text, as a printed page and as a Word file with its name."""
    printed = client.get(address, {**query, "as": "print"})
    word = client.get(address, {**query, "as": "word"})
    copied = dom(client.get(address, query)).findtext(".//span[@class='copy']/textarea")
    return [copied, printed.text, word_text(word) + word["Content-Disposition"]]


def doubts(response):
    """The words that a page is waiting for, each with the name of its radio buttons."""
    rows = dom(response).xpath("//li[@class='doubt'][.//mark]")
    return [(row.findtext(".//mark"), row.find(".//input").name) for row in rows]


def decide(client, address, **answers):
    """Answer on a copy's preview. A word takes one answer, or a list of one for each place."""
    posted = {"choosing": ""}
    for word, name in doubts(client.get(address)):
        if answer := answers.get(word):
            posted[name] = answer if isinstance(answer, str) else answer.pop(0)
    return client.post(address, posted, follow=True)


def put_back(client, address):
    keys = dom(client.get(address)).xpath("//input[@name='put_back']/@value")
    return client.post(address, {"choosing": "", "put_back": keys}, follow=True)


class Form:
    def __init__(self, client, address, saves_to):
        self.client, self.address, self.saves_to = client, address, saves_to
        self.reload()

    def reload(self):
        self.page = self.client.get(self.address)
        page = dom(self.page)
        [self.form] = page.xpath("//form[@data-autosave=$url]", url=self.saves_to)
        self.values = {}
        for name, value in self.form.form_values():
            self.values.setdefault(name, []).append(value.removeprefix("\n"))
        for box in page.xpath("//input[@form=$id][@checked]", id=self.form.get("id", "")):
            self.values.setdefault(box.name, []).append(box.value)
        return self

    def save(self, **changes):
        self.values |= changes
        response = self.client.post(self.saves_to, self.values, headers={"HX-Request": "true"})
        if response.status_code == 200:
            self.values["seen"] = response.json()["seen"]
        return response

    def submit(self, **changes):
        return self.client.post(self.form.action, self.values | changes, follow=True)


class NotePage(Form):
    def __init__(self, client, session, child, saves_to="save-note"):
        super().__init__(client, url("note", session, child), url(saves_to, session, child))

    def sign(self, **changes):
        self.save(**changes)
        return self.reload().submit()

    def name_boxes(self):
        return dom(self.page).xpath("//input[@name='overruled']/@value")
