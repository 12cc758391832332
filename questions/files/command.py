"""`circledeck deck read FILE`: show what an import would find, and store nothing."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from questions.files.formats import open_file
from questions.files.reader import read_cards
from questions.files.source import MAX_BYTES, UnreadableFile, summarized


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="circledeck deck", description="Work with deck files.")
    read = parser.add_subparsers(dest="command", required=True).add_parser(
        "read", help="print the cards that an import would find, as JSON"
    )
    read.add_argument("file", type=Path, help="a list, Markdown, CSV, TSV, .xlsx or .docx file")
    path = parser.parse_args(argv).file
    try:
        with path.open("rb") as file:
            reading = read_cards(open_file(file.read(MAX_BYTES + 1), path.name))
        reading.refuse_if_empty()
    except OSError as error:
        print(f"Cannot open {str(path)!r}: {error.strerror}.", file=sys.stderr)
        return 1
    except UnreadableFile as refusal:
        print(refusal, file=sys.stderr)
        return 1
    result = {
        "cards": [asdict(card) for card in reading.cards],
        "problems": [str(problem) for problem in summarized(reading.report.problems)],
        "notes": [str(note) for note in reading.report.notes],
    }
    # JSON is UTF-8, whatever the terminal's code page.
    sys.stdout.buffer.write(json.dumps(result, ensure_ascii=False, indent=2).encode() + b"\n")
    return 0
