"""The five answers as a child sees them. The smile grows toward the item's good end."""

from functools import cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from sessions.records.models import HowOften

# From worst to best: a color, and a mouth. Even the worst is mild, so that a child can own it.
_LOOKS = (
    ("#a9cdf0", "M22 46q10-10 20 0"),
    ("#cfe0ee", "M23 44q9-4 18 0"),
    ("#ece3cf", "M23 42h18"),
    ("#ffe7a8", "M22 40q10 8 20 0"),
    ("#ffd166", "M19 37q13 17 26 0"),
)
_FACE = (
    '<svg class="rating-face" viewBox="0 0 64 64" aria-hidden="true">'
    '<circle cx="32" cy="32" r="29" fill="{}"/><path d="M23 24v4M41 24v4{}"/></svg>'
)


class Face(NamedTuple):
    answer: HowOften
    svg: SafeString


@cache
def faces(more_is_better: bool) -> tuple[Face, ...]:
    looks = _LOOKS if more_is_better else _LOOKS[::-1]
    return tuple(
        Face(answer, format_html(_FACE, *look))
        for answer, look in zip(HowOften, looks, strict=True)
    )
