"""A child's copy as it passes from one step to the next: parts, each a list of blocks."""

from dataclasses import dataclass

from sessions.records.blocks import Block
from sessions.roster.models import Child


@dataclass(frozen=True)
class Part:
    heading: str
    blocks: list[Block]


@dataclass(frozen=True)
class Document:
    child: Child
    title: str
    period: str
    parts: list[Part]

    @property
    def blocks(self) -> list[Block]:
        return [block for part in self.parts for block in part.blocks]
