"""`circledeck deck read FILE`: show what an import would find, and store nothing."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from questions.files.formats import open_file
from questions.files.reader import read_cards
from questions.files.source import MAX_BYTES, Report, UnreadableFile, summarized

Found = tuple[list[dict[str, Any]], Report]


def main(argv: list[str]) -> int:
    kinds = "a list, Markdown, CSV, TSV, .xlsx or .docx file"
    return read_command(argv, "deck", "cards", kinds, _read)


def _read(data: bytes, name: str) -> Found:
    reading = read_cards(open_file(data, name))
    reading.refuse_if_empty()
    return [asdict(card) for card in reading.cards], reading.report


def read_command(
    argv: list[str], command: str, things: str, kinds: str, read: Callable[[bytes, str], Found]
) -> int:
    """Class lists have the same command."""
    parser = argparse.ArgumentParser(
        prog=f"circledeck {command}", description=f"Work with {command} files."
    )
    reading = parser.add_subparsers(dest="command", required=True).add_parser(
        "read", help=f"print the {things} that an import would find, as JSON"
    )
    reading.add_argument("file", type=Path, help=kinds)
    path = parser.parse_args(argv).file
    try:
        with path.open("rb") as file:
            found, report = read(file.read(MAX_BYTES + 1), path.name)
    except OSError as error:
        print(f"Cannot open {str(path)!r}: {error.strerror}.", file=sys.stderr)
        return 1
    except UnreadableFile as refusal:
        print(refusal, file=sys.stderr)
        return 1
    result = {
        things: found,
        "problems": [str(problem) for problem in summarized(report.problems)],
        "notes": [str(note) for note in report.notes],
    }
    # JSON is UTF-8, whatever the terminal's code page.
    sys.stdout.buffer.write(json.dumps(result, ensure_ascii=False, indent=2).encode() + b"\n")
    return 0
