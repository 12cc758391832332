"""Text that is not CSV is read as Markdown, which a typed or pasted list nearly is."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from questions.files.source import (
    MAX_COLUMNS,
    MAX_LIST_LINES,
    MAX_TABLE_ROWS,
    PASTE_INSTEAD,
    TOO_WIDE,
    Block,
    Row,
    Style,
    TooLong,
    UnreadableFile,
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
_ADDRESS = re.compile(r"https?://|www\.")
_ASIDES = {"front_matter": "front matter", "fence": "code", "definition": "a link"}


def read_markdown(text: str) -> list[Block]:
    _check_workload(text := text.replace("\0", "").rstrip())
    blocks = [Block([])]
    for found in _parts(re.sub(r"\A\+\+\+\n(.*?)\n\+\+\+", r"---\n\1\n---", text, flags=re.S)):
        if isinstance(found, Block):
            blocks += [found, Block([])]
        elif found.filled:
            blocks[-1].rows.append(found)
    return [block for block in blocks if block.rows]


def _check_workload(text: str) -> None:
    """Counting takes milliseconds, where parsing takes seconds."""
    if text.count("\n") > 5 * MAX_LIST_LINES:
        raise TooLong
    lines = list(filter(str.strip, text.split("\n")))
    # One with a label, or in Spanish, may be part of the card above.
    questions = sum(line.endswith("?") and not re.search("[:¿]", line) for line in lines)
    if len(lines) > MAX_LIST_LINES or questions > MAX_TABLE_ROWS:
        raise TooLong
    if text.count("|") > MAX_TABLE_ROWS * 20 or len(_MARKUP.findall(text)) > MAX_MARKUP:
        raise UnreadableFile(f"This has too much formatting to search for cards. {PASTE_INSTEAD}")


def _parts(text: str, offset: int = 0, *, nested: bool = False) -> Iterator[Row | Block]:
    lines, links = text.split("\n"), dict[str, object]()
    tokens = _BLOCKS.parse(text, links)
    has_one_title = sum(t.type == "heading_open" and t.tag == "h1" for t in tokens) == 1
    bullet, table = "", None
    for before, token in pairwise([Token("", "", 0), *tokens]):
        start, end = token.map or (0, 0)
        number = offset + start + 1
        if token.type == "list_item_open":
            bullet = "1. " if token.info else "- "
        elif token.type == "list_item_close":
            bullet = ""
        elif token.type == "table_open":
            table = Block([])
            yield table
        elif token.type == "table_close":
            table = None
        elif table and token.type == "tr_open":
            table.rows.append(Row(number, []))
        elif table and token.type == "inline":
            table.rows[-1].cells.append("\n".join(r.cells[0] for r in _rows(token.content, links)))
            if len(table.rows[-1].cells) > MAX_COLUMNS:
                raise UnreadableFile(TOO_WIDE)
        elif token.type == "inline" and before.type == "heading_open" and "\n" not in token.content:
            level, words = (
                int(before.tag[1]),
                "".join(r.cells[0] for r in _rows(token.content, links)),
            )
            is_title = level == 1 and has_one_title and asks(words)
            yield Row(number, [words], "heading", level, "the title" if is_title else "")
        elif token.type == "inline":
            for index, row in enumerate(_rows(token.content, links)):
                line = re.sub(r"^(?:> ?)+", "", lines[min(start + index, end - 1)])
                indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
                yield row._replace(
                    number=number + index, cells=[bullet + row.cells[0]], indent=indent
                )
                bullet = ""
        elif token.type == "html_block":
            if comment := _COMMENT.search(token.content):
                yield Row(number, [comment[0]], aside="a comment")
            if not nested:
                yield from _parts(_without_tags(token.content), number - 1, nested=True)
        elif _wraps_the_list(token) and not nested:
            yield from _parts(token.content, number, nested=True)
        elif token.type in _ASIDES:
            for index, line in enumerate(lines[start:end]):
                if re.search(r"\w", line) and not line.lstrip().startswith("```"):
                    yield Row(number + index, [line], aside=_ASIDES[token.type])


def _wraps_the_list(token: Token) -> bool:
    """A chat assistant puts its answer in a code box, and a typist puts it between two rules."""
    if token.type == "front_matter":
        return not re.match(r"(?:#.*|\s)*+[\w-]+ ?[:=]", token.content)
    is_prose = token.info.strip() in ("", "markdown", "md", "text", "txt", "plaintext")
    return token.type == "fence" and is_prose and any(map(asks, token.content.split("\n")))


def _without_tags(html: str) -> str:
    html = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), html)
    return re.sub(r"<[^<>]*>", "", re.sub(r"<(?:h\d|summary)\b[^<>]*>", "## ", html))


def _rows(paragraph: str, links: dict[str, object]) -> Iterator[Row]:
    """Its lines, as a reader would see them."""
    for part in [paragraph] if len(paragraph) < MAX_PARAGRAPH else paragraph.split("\n"):
        if len(part) >= MAX_PARAGRAPH or not _MARKUP.search(part):
            yield from (_row([Token("text", "", 0, content=line)]) for line in part.split("\n"))
            continue
        escaped = _BLANK_TO_FILL.sub(lambda blank: r"\_" * len(blank[0]), part)
        line: list[Token] = []
        for token in _INLINE.parseInline(escaped, links)[0].children or []:
            if token.type.endswith("break"):
                yield _row(line)
                line = []
            elif token.content or token.type != "text":
                line.append(token)
        yield _row(line)


def _row(tokens: list[Token]) -> Row:
    kinds = [token.type for token in tokens]
    text = "".join(map(_words, tokens)).strip()
    is_bold = kinds[:1] == ["strong_open"] and kinds[-1] == "strong_close"
    style: Style = "bold" if is_bold and kinds.count("strong_open") == 1 else ""
    if not text and (unseen := "".join(token.content for token in tokens) or "image" in kinds):
        is_comment = str(unseen).startswith("<!--")
        words = unseen if isinstance(unseen, str) else "(no description)"
        return Row(0, [words], aside="a comment" if is_comment else "a picture")
    if "link_open" in kinds or _ADDRESS.search(text):
        # A card can mention a link. A credit or an entry in the contents is little else.
        is_contents = kinds[0] == "link_open" and str(tokens[0].attrs["href"]).startswith("#")
        words = re.sub(r"\S*(?:://|www\.)\S*", "", text[:MAX_PARAGRAPH])
        is_sentence = kinds[0] == "text" and ends_sentence(words) and ":" not in words
        if is_contents or not (asks(words) or is_sentence):
            return Row(0, [text], aside="a link")
    return Row(0, [text], style)


def _words(token: Token) -> str:
    if token.type == "html_inline" and token.content.startswith("<br"):
        return "\n"
    is_unseen = token.type == "html_inline" and re.match(r"<!--|</?(a|img)\b", token.content)
    return "" if is_unseen or token.type == "image" else token.content
