"""Deck files built in memory, and short ways to read them."""

import io
import zipfile

from docx import Document
from openpyxl import Workbook
from PIL import Image

from questions.files.entries import Options
from questions.files.formats import open_file
from questions.files.reader import read_cards

OWL = "What could Chloë’s owl try, if it loses?"
PAW = "Show us a “soft paw” stretch."
HUM = "Which sound helps you settle?"
TEXTS = [OWL, PAW, HUM]
TOPICS = ["Losing", "Moving", "Moving"]
CARDS = list(zip(TEXTS, TOPICS, strict=True))


def read(content, name="cards.txt", **options):
    data = content.encode() if isinstance(content, str) else content
    return read_cards(open_file(data, name), Options(**options))


def cards(reading):
    return reading.cards


def texts(reading):
    return [card.text for card in cards(reading)]


def with_topics(reading):
    return [(card.text, card.topic) for card in cards(reading)]


def problems(reading):
    return "\n".join(map(str, reading.report.problems))


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def word(*blocks):
    """Each block is a paragraph's text, a (text, style) pair, or a table as a list of rows."""
    document = Document()
    for block in blocks:
        if isinstance(block, list):
            table = document.add_table(len(block), len(block[0]))
            for row, values in zip(table.rows, block, strict=True):
                for cell, value in zip(row.cells, values, strict=True):
                    cell.text = value
        else:
            document.add_paragraph(*([block] if isinstance(block, str) else block))
    return document


def word_xml(body):
    start = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
    xml = f"{start}<w:body>{body}</w:body></w:document>"
    return zipped({"word/document.xml": xml}, saved(word()))


def zipped(parts, start=None):
    """A zip of `parts`, laid over the contents of the zip `start`."""
    if start:
        with zipfile.ZipFile(io.BytesIO(start)) as old:
            parts = {name: old.read(name) for name in old.namelist()} | parts
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def image_file(image=None, kind="PNG", **options):
    file = io.BytesIO()
    (image or Image.new("RGB", (60, 40), "red")).save(file, kind, **options)
    return file.getvalue()
