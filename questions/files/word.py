"""Word documents: paragraphs and tables in reading order.

This walks the XML because python-docx's `Paragraph.text` leaves out tracked insertions,
content controls and text boxes, and cards would go missing.
"""

import io
import re
from collections.abc import Iterator
from typing import Any

from docx import Document
from docx.oxml.ns import qn
from lxml import etree

from questions.cards import CARD_FIELDS, MAX_CARDS, MAX_TEXT
from questions.files.archive import check_workload, refusing_damage
from questions.files.source import (
    MAX_COLUMNS,
    MAX_LIST_LINES,
    TOO_WIDE,
    Block,
    Row,
    Source,
    Style,
    TooLong,
    UnreadableFile,
)

Element = Any
PARAGRAPH, TABLE, TEXT, RUN, VALUE = map(qn, ("w:p", "w:tbl", "w:t", "w:r", "w:val"))
TEXT_BOX = qn("w:txbxContent")
CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Deleted text, and the second copy of each text box that is saved for old versions of Word.
UNSEEN = (
    qn("w:del"),
    qn("w:moveFrom"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)
_ASIDES = {"title": "the title", "subtitle": "the title", "toc": "in the table of contents"}
# A new line, or the tabs between two questions that stand side by side.
_NEXT_CARD = re.compile(r"\n|(?<=\?) *+\t++(?=[^\t\n]*\?)")


def read_word(data: bytes, parts: dict[str, bytes]) -> Source:
    xml = b"".join(xml for name, xml in parts.items() if name.startswith("word/document"))
    if _has_too_many_paragraphs(xml):
        raise TooLong
    check_workload(parts)
    with refusing_damage():
        document = Document(io.BytesIO(data))
        etree.strip_elements(document.element.body, *UNSEEN)
        walk = _Walk({style.get(qn("w:styleId")): style for style in document.styles.element})
        if walk.hiding or b"<w:vanish" in xml:
            walk.drop_hidden_text(document.element.body)
        walk.read(document.element.body)
    if not walk.blocks and b"<w:drawing" in xml:
        raise UnreadableFile(
            "This document has only pictures. Type or paste the questions instead."
        )
    source = Source(walk.blocks)
    if walk.has_hidden_text:
        source.report.problem("", "Some text is hidden in Word, so it is not imported.")
    return source


def _has_too_many_paragraphs(xml: bytes) -> bool:
    """Counting in the raw XML takes milliseconds, where parsing takes seconds."""
    paragraphs = min(xml.count(b"</w:p>"), xml.count(b"</w:t>"))
    if b"<w:tbl>" in xml:  # A card in a table has a paragraph for each of its fields.
        return paragraphs > (MAX_CARDS + 1) * len(CARD_FIELDS)
    questions = 0 if b"<w:txbxContent" in xml else xml.count(b"?</w:t></w:r></w:p>")
    return paragraphs > MAX_LIST_LINES or questions > MAX_CARDS


class _Walk:
    def __init__(self, styles: dict[str, Element]) -> None:
        self.names = {key: _value(style, "name").casefold() for key, style in styles.items()}
        self.hiding = {key for key, style in styles.items() if _is_on(style, "rPr/vanish")}
        self.blocks: list[Block] = []
        self.has_hidden_text = False
        self.lines = 0
        self.tables = 0

    def drop_hidden_text(self, body: Element) -> None:
        """It is often the adult's answer key."""
        for run in list(body.iter(RUN)):
            styles = (_value(run, "rPr/rStyle"), _value(run.getparent(), "pPr/pStyle"))
            is_set_here = _find(run, "rPr/vanish") is not None
            if _is_on(run, "rPr/vanish") if is_set_here else self.hiding.intersection(styles):
                self.has_hidden_text |= bool(run.findtext(TEXT, "").strip())
                run.getparent().remove(run)

    def read(self, container: Element) -> None:
        for element in _within(container, PARAGRAPH, TABLE):
            if element.tag == TABLE:
                self._table(element)
            else:
                self._paragraph(element)
                for box in _within(element, TEXT_BOX):
                    self._add(Row(0, [_cell_text(box)]))

    def _paragraph(self, paragraph: Element) -> None:
        text = _text(paragraph)
        name = self.names.get(_value(paragraph, "pPr/pStyle"), "")
        style, indent = _style(paragraph, name)
        aside = _ASIDES.get(name.rstrip(" 123456789"), "")
        # People start a new line with Shift+Enter, too, but within an item it only wraps.
        for line in [text] if style in ("heading", "item") else _NEXT_CARD.split(text):
            self._add(Row(0, [line], style, indent, aside))

    def _add(self, row: Row) -> None:
        self.lines += 1
        if not row.filled:
            return
        if not self.blocks or self.blocks[-1].name:
            self.blocks.append(Block([]))
        self.blocks[-1].rows.append(row._replace(number=self.lines))
        if len(self.blocks[-1].rows) > MAX_LIST_LINES:
            raise TooLong

    def _table(self, table: Element) -> None:
        grid = [list(_within(row, qn("w:tc"))) for row in _within(table, qn("w:tr"))]
        cells = [cell for row in grid for cell in row]
        if any(map(_holds_a_list, cells)):  # The table only arranges the page.
            for cell in cells:
                self.read(cell)
            return
        self.tables += 1
        rows: list[Row] = []
        above = Row(0, [])
        for number, row in enumerate(grid, start=1):
            above = Row(number, _row_texts(row, above))
            if above.filled:
                rows.append(above)
        if rows:
            self.blocks.append(Block(rows, "row", f"Table {self.tables}", may_be_cut_outs=True))


def _style(paragraph: Element, name: str) -> tuple[Style, int]:
    if name.startswith("heading"):
        return "heading", int(name[-1]) if name[-1] in "123456789" else 1
    if _is_item(paragraph) or name.startswith(("list bullet", "list number")):
        level = _value(paragraph, "pPr/numPr/ilvl")
        return "item", max(0, int(level)) if level else int(name[-1:] in ("2", "3"))
    return "bold" if _is_bold(paragraph) else "", 0


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost descendants that have one of the tags."""
    for child in element:
        if child.tag in tags:
            yield child
        elif len(child):
            yield from _within(child, *tags)


def _find(element: Element, path: str) -> Element:
    for name in path.split("/"):
        element = next(element.iterchildren(qn(f"w:{name}")), None)
        if element is None:
            break
    return element


def _value(element: Element, path: str) -> str:
    found = _find(element, path)
    return "" if found is None else str(found.get(VALUE, ""))


def _text(paragraph: Element) -> str:
    return "".join(
        (piece.text or "") if piece.tag == TEXT else CHARACTERS.get(piece.tag, "")
        for run in _within(paragraph, RUN)
        for piece in run
    )


def _is_item(paragraph: Element) -> bool:
    return _value(paragraph, "pPr/numPr/numId") not in ("", "0")


def _is_bold(paragraph: Element) -> bool:
    runs = [run for run in _within(paragraph, RUN) if run.findtext(TEXT, "").strip()]
    return bool(runs) and all(_is_on(run, "rPr/b") for run in runs)


def _is_on(element: Element, path: str) -> bool:
    return _find(element, path) is not None and _value(element, path) not in ("0", "false", "off")


def _cell_text(cell: Element) -> str:
    return "\n".join(filter(None, (_text(p).strip() for p in cell.iter(PARAGRAPH))))


def _holds_a_list(cell: Element) -> bool:
    if _find(cell, "tbl") is not None:
        return True
    text = _cell_text(cell)
    questions = len(re.findall(r"\?$", text, re.M))
    if questions == 2:
        return any(map(_is_item, cell.iter(PARAGRAPH)))
    return questions > 2 or (len(text) > MAX_TEXT * 2 and "\n" in text)


def _row_texts(cells: list[Element], above: Row) -> list[str]:
    texts: list[str] = []
    for cell in cells:
        is_merged = _find(cell, "tcPr/vMerge") is not None
        continues = is_merged and _value(cell, "tcPr/vMerge") != "restart"
        texts.append(above.cell(len(texts)) if continues else _cell_text(cell))
        texts += [""] * min(int(_value(cell, "tcPr/gridSpan") or 1) - 1, MAX_COLUMNS)
        if len(texts) > MAX_COLUMNS:
            raise UnreadableFile(TOO_WIDE)
    return texts
