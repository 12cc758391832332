"""Word documents: paragraphs and tables in reading order.

This walks the XML because python-docx's `Paragraph.text` leaves out tracked insertions,
content controls and text boxes, and cards would go missing.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from docx.oxml.ns import nsmap, qn
from docx.oxml.parser import parse_xml
from lxml import etree

from questions.files.headers import header_score
from questions.files.source import Block, FileRow, ParsedFile, Style, UnreadableFile, as_blocks
from questions.files.wording import asks, reads_like_label

Element = Any
PARAGRAPH, TABLE, TEXT, RUN = map(qn, ("w:p", "w:tbl", "w:t", "w:r"))
CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_ASIDES = {"title": "the title", "subtitle": "the title", "toc": "in the table of contents"}
_MARKS: dict[str, Style] = {"bullet": "bullet", "lowerLetter": "letter", "upperLetter": "letter"}
# A line, or one of the questions that tabs set side by side.
_LINE = re.compile(r"(?m)^$|.+?(?:$|\?(?= *+\t++[^\t\n]*\?))")


def read_word(parts: dict[str, bytes], for_cards: bool) -> ParsedFile:
    document = _Document(parts, for_cards)
    found = enumerate(document.parts(document.body), start=1)
    rows = (part._replace(number=n) if isinstance(part, FileRow) else part for n, part in found)
    source = ParsedFile(as_blocks(rows))
    for number, table in enumerate((b for b in source.blocks if b.unit == "row"), start=1):
        table.name = f"Table {number}"
    if document.has_hidden_text:
        source.report.problem("", "Some text is hidden in Word, so it is not imported.")
    if not source.blocks and document.body.find(".//{*}drawing") is not None:
        raise UnreadableFile("This document has only pictures. Type or paste the text instead.")
    return source


class _Document:
    def __init__(self, parts: dict[str, bytes], for_cards: bool) -> None:
        self.for_cards = for_cards
        self.body = parse_xml(next(parts[n] for n in parts if n.startswith("word/document")))
        # Deleted text, and the second copy of each text box that is saved for old versions of Word.
        etree.strip_elements(self.body, qn("w:del"), qn("w:moveFrom"), "{*}Fallback")
        styles = parse_xml(parts.get("word/styles.xml", b"<none/>"))
        lists = parse_xml(parts.get("word/numbering.xml", b"<none/>"))
        self.styles = {style.get(qn("w:styleId")): style for style in styles}
        kinds = {kind.get(qn("w:abstractNumId")): kind for kind in lists}
        self.marks = {
            (used.get(qn("w:numId")), level.get(qn("w:ilvl"))): _value(level, "w:numFmt")
            for used in lists.iter(qn("w:num"))
            for level in kinds.get(_value(used, "w:abstractNumId"), used)[:15]
        }
        hidden = [run for p in self.body.iter(PARAGRAPH) for run in self._hidden_runs(p)]
        self.has_hidden_text = any(run.findtext(TEXT, "").strip() for run in hidden)
        for run in hidden:
            run.getparent().remove(run)

    def parts(self, container: Element) -> Iterator[FileRow | Block]:
        for element in _within(container, PARAGRAPH, TABLE):
            if element.tag == PARAGRAPH:
                yield from self._lines(element)
                yield from self._cut_outs(list(_within(element, qn("w:txbxContent"))))
            elif self._is_table(rows := _rows(element), element):
                yield Block(rows, "row")
            else:
                for row in _within(element, qn("w:tr")):
                    yield from self._cut_outs(list(_within(row, qn("w:tc"))))

    def _is_table(self, rows: list[FileRow], table: Element) -> bool:
        """Return whether it holds records, and is no sheet of cut-out cards or page layout."""
        if not self.for_cards:
            has_lists = any(cell.count("\n") > 3 for row in rows for cell in row.cells)
            return bool(rows) and not has_lists and table.find(f".//{TABLE}") is None
        asking = [index for row in rows for index, cell in enumerate(row.cells) if "?" in cell]
        is_column = len(asking) > 1 == len(set(asking)) and len(rows[-1].filled) > 1
        return is_column or any(header_score(row.filled) >= 3 for row in rows[:3])

    def _cut_outs(self, boxes: list[Element]) -> Iterator[FileRow | Block]:
        """Each cell or text box is a card, apart from a label on it, unless it holds a list."""
        texts = list(map(_cell_text, boxes))
        is_row = len(set(texts) - {""}) > 1
        for box, text in zip(boxes, texts, strict=True):
            is_list = text.count("\n") > 3 or text.count("?") > 2 or _value(box, ".//w:numId")
            if is_list or not self.for_cards:
                yield from self.parts(box)
                continue
            lines = re.split(r"\n(?![a-z])", text)
            for is_label, part in groupby(lines, lambda t: reads_like_label(t) and not asks(t)):
                is_card = not is_label or (is_row and len(lines) == 1)
                yield FileRow(0, [" ".join(part)], "cell" if is_card else "")

    def _lines(self, paragraph: Element) -> Iterator[FileRow]:
        name = _value(self.styles.get(_value(paragraph, "w:pPr/w:pStyle")), "w:name").casefold()
        number, level = (_value(paragraph, f"w:pPr/w:numPr/w:{n}") for n in ("numId", "ilvl"))
        text, rank = _text(paragraph), int(name[-1]) if name[-1:].isdecimal() else 1
        if name.startswith("heading"):
            yield FileRow(0, [text], "heading", rank)
        elif _is_on(number) or name.startswith(("list bullet", "list number")):
            mark = _MARKS.get(self.marks.get((number, level), name[5:11]), "number")
            yield FileRow(0, [text], mark, 4 * (int(level) if level.isdecimal() else rank - 1))
        else:
            runs = [run for run in _within(paragraph, RUN) if run.findtext(TEXT, "").strip()]
            bold, italic = (all(_is_on(_value(r, f"w:rPr/w:{n}")) for r in runs) for n in "bi")
            style: Style = "bold" if bold else "italic" if italic else ""
            for line in _LINE.finditer(text):
                yield FileRow(0, [line[0]], style, aside=_ASIDES.get(name.rstrip(" 123456789"), ""))

    def _hidden_runs(self, paragraph: Element) -> Iterator[Element]:
        outer = self.styles.get(_value(paragraph, "w:pPr/w:pStyle"))
        for run in _within(paragraph, RUN):
            places = (run, self.styles.get(_value(run, "w:rPr/w:rStyle")), outer)
            if _is_on(next(filter(None, (_value(p, "w:rPr/w:vanish") for p in places)), "")):
                yield run


def _rows(table: Element) -> list[FileRow]:
    rows = [FileRow(0, [])]
    for number, row in enumerate(_within(table, qn("w:tr")), start=1):
        texts: list[str] = []
        for cell in _within(row, qn("w:tc")):
            continues = _value(cell, "w:tcPr/w:vMerge") not in ("", "restart")
            texts.append(rows[-1].cell(len(texts)) if continues else _cell_text(cell))
            texts += [""] * min(int(_value(cell, "w:tcPr/w:gridSpan") or 1) - 1, 63 - len(texts))
        rows.append(FileRow(number, texts))
    return [row for row in rows if row.filled]


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost descendants that have one of the tags."""
    for child in element:
        yield from [child] if child.tag in tags else _within(child, *tags)


def _value(element: Element | None, path: str) -> str:
    """Blank if the setting is absent, and “on” if it is there with no value."""
    found = None if element is None else element.find(path, {"w": nsmap["w"]})
    return "" if found is None else str(found.get(qn("w:val"), "on"))


def _is_on(value: str) -> bool:
    return value not in ("", "0", "false", "off")


def _text(paragraph: Element) -> str:
    pieces = (piece for run in _within(paragraph, RUN) for piece in run)
    return "".join((p.text or "") if p.tag == TEXT else CHARACTERS.get(p.tag, "") for p in pieces)


def _cell_text(cell: Element) -> str:
    return "\n".join(filter(None, (_text(p).strip() for p in cell.iter(PARAGRAPH))))
