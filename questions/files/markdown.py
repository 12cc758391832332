"""Text that is not CSV is read as Markdown, which a typed or pasted list nearly is."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from questions.files.delimited import read_delimited, separator_of
from questions.files.source import (
    MAX_LIST_LINES,
    MAX_TABLE_ROWS,
    Block,
    FileRow,
    TooLong,
    UnreadableFile,
    as_blocks,
)
from questions.files.wording import asks, ends_sentence

MAX_MARKUP = 50_000
# The time that inline markup takes grows with the square of a paragraph's length.
MAX_PARAGRAPH = 3000

# People indent their lists, and type ` for an apostrophe: neither is code.
_BLOCKS = MarkdownIt("commonmark", {"inline_definitions": True}).use(front_matter_plugin)
_BLOCKS.enable("table").disable(["code", "inline"])
_INLINE = MarkdownIt("commonmark").disable("backticks")

_MARKUP = re.compile(r"[\[<&\\]|\*+|_+")
_BLANK_TO_FILL = re.compile("_{3,}")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*")
_ASIDES = {"front_matter": "front matter", "fence": "code", "definition": "a link"}


def read_markdown(text: str) -> list[Block]:
    text = text.replace("\0", "").rstrip()
    # Counting takes milliseconds, where parsing takes seconds.
    questions = len(re.findall(r"^[^:¿\n]*\?$", text, re.M))  # The rest may be parts of cards.
    if text.count("\n") > 2 * MAX_LIST_LINES or questions > MAX_TABLE_ROWS:
        raise TooLong
    if text.count("|") > MAX_TABLE_ROWS * 20 or len(_MARKUP.findall(text)) > MAX_MARKUP:
        raise UnreadableFile("This has too much formatting to read. Split it and import each part.")
    return as_blocks(_parts(re.sub(r"(?s)\A\+{3}(\n.*?\n)\+{3}", r"---\1---", text)))


def _parts(text: str, offset: int = 0, *, nested: bool = False) -> Iterator[FileRow | Block]:
    lines, links = text.split("\n"), dict[str, object]()
    tokens = _BLOCKS.parse(text, links)
    has_one_title = sum(t.type == "heading_open" and t.tag == "h1" for t in tokens) == 1
    bullet, table = "", Block([])
    for before, token in pairwise([Token("", "", 0), *tokens]):
        start, end = token.map or (0, 0)
        number = offset + start + 1
        rows = list(_rows(token.content, links)) if token.type == "inline" else []
        if token.type.startswith("list_item"):
            bullet = "" if token.nesting < 0 else "1. " if token.info else "- "
        elif token.type == "table_open":
            yield (table := Block([]))
        elif token.type == "tr_open":
            table.rows.append(FileRow(number, []))
        elif before.type in ("th_open", "td_open"):
            table.rows[-1].cells.append("\n".join(r.cells[0] for r in rows if not r.aside))
        elif token.type == "table_close":
            table.rows = [row for row in table.rows if row.filled]
        elif before.type == "heading_open" and len(rows) == 1:
            is_title = before.tag == "h1" and has_one_title and asks(rows[0].cells[0])
            aside = "the title" if is_title else ""
            yield FileRow(number, rows[0].cells, "heading", int(before.tag[1]), aside)
        elif token.type == "html_block" and not nested:
            yield FileRow(number, _COMMENT.findall(token.content)[:1], aside="a comment")
            yield from _parts(_without_tags(token.content), number - 1, nested=True)
        elif token.type == "fence" and token.info in ("csv", "tsv"):
            yield read_delimited("\n" * number + token.content, separator_of(token.content))
        elif _wraps_the_list(token) and not nested:
            yield from _parts(token.content, number, nested=True)
        elif token.type in _ASIDES:
            for index, line in enumerate(lines[start:end]):
                yield FileRow(number + index, [line.strip("`")], aside=_ASIDES[token.type])
        else:
            for index, row in enumerate(rows):
                line = re.sub(r"^(?:> ?)+", "", lines[min(start + index, end - 1)]).expandtabs(4)
                indent, cells, bullet = len(line) - len(line.lstrip()), [bullet + row.cells[0]], ""
                yield FileRow(number + index, cells, row.style, indent, row.aside)


def _wraps_the_list(token: Token) -> bool:
    """A chat assistant puts its answer in a code box, and a typist puts it between two rules."""
    if token.type == "front_matter":
        return not re.match(r"(?:#.*|\s)*+[\w-]+ ?[:=]", token.content)
    is_prose = token.info.strip() in ("", "markdown", "md", "text", "txt", "plaintext")
    return token.type == "fence" and is_prose and any(map(asks, token.content.split("\n")))


def _without_tags(html: str) -> str:
    html = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), html)
    return re.sub(r"<[^<>]*>", "", re.sub(r"<(?:h\d|summary)\b[^<>]*>", "## ", html))


def _rows(paragraph: str, links: dict[str, object]) -> Iterator[FileRow]:
    """Its lines, as a reader would see them."""
    for part in [paragraph] if len(paragraph) < MAX_PARAGRAPH else paragraph.split("\n"):
        if len(part) >= MAX_PARAGRAPH or not (_MARKUP.search(part) or _ADDRESS.search(part)):
            yield from (FileRow(0, [line]) for line in part.split("\n"))
            continue
        escaped = _BLANK_TO_FILL.sub(lambda blank: r"\_" * len(blank[0]), part)
        tokens = _INLINE.parseInline(escaped, links)[0].children or []
        tokens = [token for token in tokens if token.content or token.type != "text"]
        lines = groupby(tokens, lambda token: token.type.endswith("break"))
        yield from (_row(list(line)) for is_break, line in lines if not is_break)


def _row(tokens: list[Token]) -> FileRow:
    kinds = [token.type for token in tokens]
    if not (text := "".join(map(_words, tokens)).strip()):
        words = "".join(token.content for token in tokens) or "(no description)"
        return FileRow(0, [words], aside="a comment" if words.startswith("<!--") else "a picture")
    if "link_open" in kinds or _ADDRESS.search(text):
        # A card can mention a link. A credit or an entry in the contents is little else.
        words = _ADDRESS.sub("", text)
        is_sentence = kinds[0] != "link_open" and ends_sentence(words) and ":" not in words
        if str(tokens[0].attrs.get("href")).startswith("#") or not (asks(words) or is_sentence):
            return FileRow(0, [text], aside="a link")
    is_bold = kinds[0] == "strong_open" and "strong_close" not in kinds[:-1]
    return FileRow(0, [text], "bold" if is_bold else "")


def _words(token: Token) -> str:
    is_unseen = token.type == "html_inline" and re.match(r"<!--|</?(a|img)\b", token.content)
    return "" if is_unseen or token.type == "image" else re.sub("^<br ?/?>$", "\n", token.content)
