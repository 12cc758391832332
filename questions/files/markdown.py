"""Text that is not CSV is read as Markdown, which a typed or pasted list nearly is."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from questions.files.delimited import read_delimited, separator_of
from questions.files.source import (
    MAX_LIST_LINES,
    MAX_TABLE_ROWS,
    Block,
    FileRow,
    Style,
    TooLong,
    UnreadableFile,
    as_blocks,
)
from questions.files.wording import MARKER, asks

MAX_MARKUP = 50_000
MAX_LINE = 3000  # The time that inline markup takes grows with the square of a line's length.

# Bullets and indents are read line by line, as in any other list, so no nesting is too deep.
_BLOCKS = MarkdownIt("commonmark", {"inline_definitions": True}).use(front_matter_plugin)
_BLOCKS.enable("table").disable(["code", "inline", "list", "blockquote", "html_block"])
_INLINE = MarkdownIt("commonmark").disable("backticks")  # People type ` for an apostrophe.

_MARKUP = re.compile(r"[\[<&\\]|\*+|_+")
_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.S)
_LAYOUT_TAG = re.compile(r"</?(p|div|center|details|summary|h\d|[uo]l|li|a|img|span)\b[^<>\n]*>")
_ADDRESS = re.compile(r"https?://|www\.")
_ASIDES = {"front_matter": "front matter", "fence": "code", "definition": "a link"}
_STYLES: dict[str, Style] = {"strong": "bold", "em": "italic"}


def read_markdown(text: str) -> list[Block]:
    text = text.replace("\0", "").rstrip()
    # Counting takes milliseconds, where parsing takes seconds.
    questions = len(re.findall(r"^[^:¿\n]*\?$", text, re.M))  # The rest may be parts of cards.
    if text.count("\n") > 2 * MAX_LIST_LINES or questions > MAX_TABLE_ROWS:
        raise TooLong
    if text.count("|") > MAX_TABLE_ROWS * 20 or _MARKUP.subn("", text, MAX_MARKUP)[1] == MAX_MARKUP:
        raise UnreadableFile("This has too much formatting to read. Split it and import each part.")
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n") if found[1] else found[0], text)
    text = re.sub(r"<(?:h\d|summary)\b[^<>\n]*>", "## ", re.sub(r"(?m)^(?:> ?)++", "", text))
    text = re.sub(r"(?s)\A\+{3}(\n.*?\n)\+{3}", r"---\1---", _LAYOUT_TAG.sub("", text))
    return as_blocks(_parts(text))


def _parts(text: str, offset: int = 0) -> Iterator[FileRow | Block]:
    lines, links, table = text.split("\n"), dict[str, object](), Block([])
    for before, token in pairwise([Token("", "", 0), *_BLOCKS.parse(text, links)]):
        start, end = token.map or (0, 0)
        number = offset + start + 1
        if token.type == "table_open":
            yield (table := Block([]))
        elif token.type == "tr_open":
            table.rows.append(FileRow(number, []))
        elif before.type in ("th_open", "td_open"):
            table.rows[-1].cells.extend(_row(number, token.content, links).cells)
        elif token.type == "table_close":
            table.rows = [row for row in table.rows if row.filled]
        elif before.type == "heading_open" and not _is_a_list_over_a_rule(before, token):
            row = _row(number, token.content, links)
            yield FileRow(number, row.cells, "heading", int(before.tag[1]))
        elif token.type == "fence" and token.info in ("csv", "tsv"):
            yield read_delimited("\n" * number + token.content, separator_of(token.content))
        elif _wraps_the_list(token) and not offset:
            yield from _parts(token.content, number)
        elif token.type in _ASIDES:
            for index, line in enumerate(lines[start:end]):
                yield FileRow(number + index, [line.strip("`")], aside=_ASIDES[token.type])
        elif token.type == "inline":
            yield from (_row(offset + n + 1, lines[n], links) for n in range(start, end))


def _is_a_list_over_a_rule(heading: Token, text: Token) -> bool:
    """Markdown would make one heading of all the lines above “---”."""
    return "\n" in text.content or (heading.markup == "-" and bool(MARKER.match(text.content)))


def _wraps_the_list(token: Token) -> bool:
    """A chat assistant puts its answer in a code box, and a typist puts it between two rules."""
    if token.type == "front_matter":
        return not re.match(r"(?:#.*|\s)*+[\w-]+ ?[:=]", token.content)
    is_prose = token.info.strip() in ("", "markdown", "md", "text", "txt", "plaintext")
    return token.type == "fence" and is_prose and any(map(asks, token.content.split("\n")))


def _row(number: int, line: str, links: dict[str, object]) -> FileRow:
    """The line as a reader would see it."""
    text, indent = line.strip(), len(line[: len(line) - len(line.lstrip())].expandtabs(4))
    tokens = []
    if len(text) < MAX_LINE and _MARKUP.search(text, text.startswith("* ")):
        escaped = re.sub("_{3,}", lambda blank: r"\_" * len(blank[0]), text.removesuffix("\\"))
        tokens = _INLINE.parseInline(escaped, links)[0].children or []
        tokens = [token for token in tokens if token.content or token.type != "text"]
        text = "".join(re.sub("^<br ?/?>$", "\n", t.content) for t in tokens if t.type != "image")
    addresses = [str(token.attrs["href"]) for token in tokens if token.type == "link_open"]
    is_link = addresses and (addresses[0].startswith("#") or not asks(text))
    aside = "a link" if is_link or (_ADDRESS.search(text) and not text.endswith("?")) else ""
    is_all_one = tokens and not any(t.tag == tokens[0].tag for t in tokens[1:-1])
    style = _STYLES.get(tokens[0].tag, "") if is_all_one else ""
    return FileRow(number, [text], style, indent, aside)
