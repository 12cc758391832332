"""Lays out a copy as plain text, for pasting into the system that holds the official record."""

from itertools import groupby

from sessions.paperwork.copies.document import Document
from sessions.records.blocks import Block, Kind


def as_text(document: Document) -> str:
    paragraphs = [f"{document.title}: {document.child.name}\n{document.period}"]
    for part in document.parts:
        paragraphs.append(part.heading.upper())
        for are_facts, blocks in groupby(part.blocks, lambda block: block.is_fact):
            if are_facts:
                paragraphs.append("\n".join(f"{block.label}: {block.fact}" for block in blocks))
            else:
                paragraphs += map(_paragraph, blocks)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _paragraph(block: Block) -> str:
    if block.kind == Kind.QUOTE:
        answer = f"{block.aside}: {block.text}" if block.text else f"{block.aside}."
        return f"Q: {block.label}\n{answer}" if block.label else answer
    return f"{block.label}: {block.text}".strip() if block.label else block.text
