"""Word documents: paragraphs and tables in reading order.

This walks the XML because python-docx's `Paragraph.text` leaves out tracked insertions,
content controls and text boxes, and cards would go missing.
"""

import re
from collections.abc import Iterator
from typing import Any

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsmap, qn
from lxml import etree

from questions.cards import MAX_TEXT
from questions.files.archive import checked, refusing_damage
from questions.files.entries import ITEMS
from questions.files.source import (
    MAX_BYTES,
    MAX_LIST_LINES,
    Block,
    FileRow,
    ParsedFile,
    Style,
    TooMuchText,
    UnreadableFile,
    as_blocks,
)

Element = Any
Lists = dict[tuple[str, str], Style]  # By list and level.
MAX_NODES = 500_000
MAX_SPAN = 63  # Word allows a table no more columns.
PARAGRAPH, TABLE, TEXT, RUN = map(qn, ("w:p", "w:tbl", "w:t", "w:r"))
CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Deleted text, and the second copy of each text box that is saved for old versions of Word.
UNSEEN = (qn("w:del"), qn("w:moveFrom"), "{*}Fallback")
_ASIDES = {"title": "the title", "subtitle": "the title", "toc": "in the table of contents"}
_MARKS: dict[str, Style] = {"bullet": "bullet", "lowerLetter": "letter", "upperLetter": "letter"}
# A new line, or the tabs between two questions that stand side by side.
_NEXT_CARD = re.compile(r"\n|(?<=\?) *+\t++(?=[^\t\n]*\?)")


def read_word(parts: dict[str, bytes]) -> ParsedFile:
    xml = next(xml for name, xml in parts.items() if name.startswith("word/document"))
    file = checked(parts, MAX_NODES)
    with refusing_damage():
        document = Document(file)
        body = document.element.body
        if sum(len((text.text or "").encode()) for text in body.iter(TEXT)) > MAX_BYTES:
            raise TooMuchText
        styles = {style.get(qn("w:styleId")): style for style in document.styles.element}
        etree.strip_elements(body, *UNSEEN)
        hidden = [run for run in body.iter(RUN) if _is_hidden(run, styles)]
        for run in hidden:
            run.getparent().remove(run)
        lists = dict(_lists(parse_xml(parts.get("word/numbering.xml", b"<none/>"))))
        numbered = enumerate(_parts(body, styles, lists), start=1)
        rows = (
            part._replace(number=n) if isinstance(part, FileRow) else part for n, part in numbered
        )
        source = ParsedFile(as_blocks(rows))
    for number, table in enumerate((b for b in source.blocks if b.may_be_cut_outs), start=1):
        table.name = f"Table {number}"
    if any(run.findtext(TEXT, "").strip() for run in hidden):
        source.report.problem("", "Some text is hidden in Word, so it is not imported.")
    if not source.blocks and b"<w:drawing" in xml:
        raise UnreadableFile("This document has only pictures. Type or paste the text instead.")
    return source


def _is_hidden(run: Element, styles: dict[str, Element]) -> bool:
    named = (_value(run, "w:rPr/w:rStyle"), _value(run.getparent(), "w:pPr/w:pStyle"))
    places = [run, *(styles[name] for name in named if name and name in styles)]
    return _is_on(next(filter(None, (_value(place, "w:rPr/w:vanish") for place in places)), ""))


def _parts(
    container: Element, styles: dict[str, Element], lists: Lists
) -> Iterator[FileRow | Block]:
    for element in _within(container, PARAGRAPH, TABLE):
        if element.tag == PARAGRAPH:
            yield from _rows(element, styles, lists)
            continue
        grid = [list(_within(row, qn("w:tc"))) for row in _within(element, qn("w:tr"))]
        cells = [cell for row in grid for cell in row]
        if any(map(_holds_a_list, cells)):  # The table only arranges the page.
            yield from (part for cell in cells for part in _parts(cell, styles, lists))
            continue
        rows = [FileRow(0, [])]
        for number, row in enumerate(grid, start=1):
            rows.append(FileRow(number, _row_texts(row, above=rows[-1])))
        yield Block([row for row in rows if row.filled], "row", may_be_cut_outs=True)


def _rows(paragraph: Element, styles: dict[str, Element], lists: Lists) -> Iterator[FileRow]:
    named = styles.get(_value(paragraph, "w:pPr/w:pStyle"))
    name = "" if named is None else _value(named, "w:name").casefold()
    style, indent = _style(paragraph, name, lists)
    text, aside = _text(paragraph), _ASIDES.get(name.rstrip(" 123456789"), "")
    # People start a new line with Shift+Enter, too, but within an item it only wraps.
    for line in [text] if style in ("heading", *ITEMS) else _NEXT_CARD.split(text, MAX_LIST_LINES):
        yield FileRow(0, [line], style, indent, aside)
    for box in _within(paragraph, qn("w:txbxContent")):
        yield FileRow(0, [_cell_text(box)])


def _style(paragraph: Element, name: str, lists: Lists) -> tuple[Style, int]:
    if name.startswith("heading"):
        return "heading", int(name[-1]) if name[-1] in "123456789" else 1
    if _is_item(paragraph) or name.startswith(("list bullet", "list number")):
        level = _value(paragraph, "w:pPr/w:numPr/w:ilvl")
        depth = int(level) if level.isdecimal() else int(name[-1:] in ("2", "3"))
        default: Style = "number" if "number" in name else "bullet"
        return lists.get((_value(paragraph, "w:pPr/w:numPr/w:numId"), level), default), 4 * depth
    runs = [run for run in _within(paragraph, RUN) if run.findtext(TEXT, "").strip()]
    for style in ("bold", "italic"):
        if runs and all(_is_on(_value(run, f"w:rPr/w:{style[0]}")) for run in runs):
            return style, 0
    return "", 0


def _lists(numbering: Element) -> Iterator[tuple[tuple[str, str], Style]]:
    """How each level of each list is marked."""
    kinds = {k.get(qn("w:abstractNumId")): k for k in numbering.iter(qn("w:abstractNum"))}
    for used in numbering.iter(qn("w:num")):
        for level in kinds.get(_value(used, "w:abstractNumId"), used).findall(qn("w:lvl"))[:9]:
            mark = _MARKS.get(_value(level, "w:numFmt"), "number")
            yield (used.get(qn("w:numId")), level.get(qn("w:ilvl"))), mark


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost descendants that have one of the tags."""
    for child in element:
        if child.tag in tags:
            yield child
        elif len(child):
            yield from _within(child, *tags)


def _value(element: Element, path: str) -> str:
    """Blank if the setting is absent, and “on” if it is there with no value."""
    found = element.find(path, {"w": nsmap["w"]})
    return "" if found is None else str(found.get(qn("w:val"), "on"))


def _is_on(value: str) -> bool:
    return value not in ("", "0", "false", "off")


def _is_item(paragraph: Element) -> bool:
    return _is_on(_value(paragraph, "w:pPr/w:numPr/w:numId"))


def _text(paragraph: Element) -> str:
    pieces = (piece for run in _within(paragraph, RUN) for piece in run)
    return "".join((p.text or "") if p.tag == TEXT else CHARACTERS.get(p.tag, "") for p in pieces)


def _cell_text(cell: Element) -> str:
    return "\n".join(filter(None, (_text(p).strip() for p in cell.iter(PARAGRAPH))))


def _holds_a_list(cell: Element) -> bool:
    text = _cell_text(cell)
    questions = len(re.findall(r"\?$", text, re.M)) + any(map(_is_item, cell.iter(PARAGRAPH)))
    is_long = len(text) > MAX_TEXT * 2 and "\n" in text
    return questions > 2 or is_long or cell.find(TABLE) is not None


def _row_texts(cells: list[Element], above: FileRow) -> list[str]:
    texts: list[str] = []
    for cell in cells:
        continues = _value(cell, "w:tcPr/w:vMerge") not in ("", "restart")
        texts.append(above.cell(len(texts)) if continues else _cell_text(cell))
        texts += [""] * min(int(_value(cell, "w:tcPr/w:gridSpan") or 1) - 1, MAX_SPAN)
    return texts
