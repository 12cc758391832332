"""Text that is not CSV is read as Markdown, which a typed or pasted list nearly is."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from questions.files.source import (
    MAX_LIST_LINES,
    Block,
    FileRow,
    Style,
    TooLong,
    UnreadableFile,
    as_blocks,
)
from questions.files.wording import MARKER, asks

MAX_MARKUP, MAX_LENGTH = 50_000, 2_000_000
# Far too long for a card. The time that markup takes grows with the square of a line's length.
_LONG_LINE = re.compile(r"^(.{3000}).+", re.M)

# Bullets and indents are read line by line, as in any other list, so no nesting is too deep.
_BLOCKS = MarkdownIt("commonmark", {"inline_definitions": True}).enable("table")
_BLOCKS.disable(["code", "fence", "inline", "list", "blockquote", "html_block"])
_INLINE = MarkdownIt("commonmark").disable("backticks")  # People type ` for an apostrophe.

_MARKUP = re.compile(r"[\[<&\\]|\*+|_+")
_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.S)
_LAYOUT_TAG = re.compile(r"</?(p|div|center|details|summary|h\d|[uo]l|li|a|img|span)\b[^<>\n]*>")
_ADDRESS = re.compile(r"https?://|www\.")
_FRONT_MATTER = re.compile(r"(?:---|\+{3})\n[\w-]+ ?[:=].*?\n(?:---|\+{3})$", re.S | re.M)
_STYLES: dict[str, Style] = {"strong": "bold", "em": "italic"}


def read_markdown(text: str) -> list[Block]:
    text = _LONG_LINE.sub(r"\1", text).replace("\0", "").rstrip()
    # Counting takes milliseconds, where parsing takes seconds.
    if text.count("\n") > 2 * MAX_LIST_LINES or len(text) > MAX_LENGTH:
        raise TooLong
    lines = text.split("\n")
    cells = len(lines) * max(line.count("|") for line in lines)  # Short rows are filled out.
    if cells > MAX_MARKUP or _MARKUP.subn("", text, MAX_MARKUP)[1] == MAX_MARKUP:
        raise UnreadableFile("This has too much formatting to read. Split it and import each part.")
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n") if found[1] else found[0], text)
    text = re.sub(r"<(?:h\d|summary)\b[^<>\n]*>", "## ", re.sub(r"(?m)^(?:> ?)++", "", text))
    return as_blocks(_parts(_LAYOUT_TAG.sub("", text)))


def _parts(text: str) -> Iterator[FileRow | Block]:
    lines, links, table = text.split("\n"), dict[str, object](), Block([])
    matter = found[0].count("\n") + 1 if (found := _FRONT_MATTER.match(text)) else 0
    yield from (FileRow(n + 1, [lines[n]], aside="front matter") for n in range(1, matter - 1))
    tokens = _BLOCKS.parse("\n".join([""] * matter + lines[matter:]), links)
    for before, token in pairwise([Token("", "", 0), *tokens]):
        start, end = token.map or (0, 0)
        # Markdown would make one heading of a list that stands above “---”.
        is_list = end > start + 1 or (before.markup == "-" and MARKER.match(token.content))
        if token.type == "table_open":
            table = Block([])
        elif token.type == "tr_open":
            table.rows.append(FileRow(start + 1, []))
        elif before.type in ("th_open", "td_open"):
            table.rows[-1].cells.extend(_row(start, token.content, links).cells)
        elif token.type == "table_close":
            yield Block([row for row in table.rows if row.filled])
        elif before.type == "heading_open" and not is_list:
            cells = _row(start, token.content, links).cells
            yield FileRow(start + 1, cells, "heading", int(before.tag[1]))
        elif token.type in ("inline", "definition"):
            yield from (_row(n + 1, lines[n], links) for n in range(start, end))


def _row(number: int, line: str, links: dict[str, object]) -> FileRow:
    """The line as a reader would see it."""
    text, indent = line.strip(), len(line[: len(line) - len(line.lstrip())].expandtabs(4))
    tokens = []
    if _MARKUP.search(text, text.startswith("* ")):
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
