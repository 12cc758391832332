"""The model-written plans that ship with Circledeck."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "starter"


@dataclass(frozen=True)
class Starter:
    name: str
    description: str
    weeks: list[dict[str, Any]]


@cache
def starters() -> dict[str, Starter]:
    return {
        path.stem: Starter(**tomllib.loads(path.read_text(encoding="utf-8")))
        for path in sorted(FOLDER.glob("*.toml"))
    }


@cache
def shipped_texts() -> frozenset[str]:
    weeks = (week for starter in starters().values() for week in starter.weeks)
    return frozenset(text for week in weeks for text in week.values() if isinstance(text, str))
