"""The regions of live screens are Jinja templates, because every move draws six screens afresh.

Django's own take about three times as long over a board.
"""

from collections.abc import Callable, Hashable, MutableMapping
from functools import lru_cache
from typing import Any

import segno
from django.db.models import Model
from django.template import defaultfilters
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language, gettext
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension, extract_from_ast
from markupsafe import Markup

from sessions.live.codes import spaced

Values = tuple[Any, ...]


def html(template_name: str, **context: object) -> Markup:
    return Markup(render_to_string(template_name, context, using="jinja2").strip())


def cached_html(template_name: str, **values: Hashable) -> str:
    return cached(html, template_name, **values)


def cached(draw: Callable[..., str], *values: Hashable, **named: Hashable) -> str:
    """Draws a template or an imported macro once for equal values. It halves the cost of a move."""
    return _drawn(get_language(), draw, values, tuple(named.items()))


@lru_cache(maxsize=16_384)
def _drawn(_language: str, draw: Callable[..., str], values: Values, named: Values) -> str:
    _refuse_models((values, named))
    return draw(*values, **dict(named))


def _refuse_models(value: object) -> None:
    if isinstance(value, Model):
        raise TypeError("A model stays equal when its fields change, so pass the fields.")
    for part in value if isinstance(value, tuple) else ():
        _refuse_models(part)


class FlatEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """A dict: every render and import copies Jinja's own ChainMap, at a tenth of a move."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "extensions": [Unindented]}
    jinja = FlatEnvironment(**options)
    jinja.globals |= {"_": translated, "url": url, "qr_code": qr_code}
    jinja.filters |= {
        "cached": cached,
        "as_name": as_name,
        "spaced": spaced,
        "pluralize": defaultfilters.pluralize,
    }
    return jinja


class Unindented(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return unindented(source)


def unindented(source: str) -> str:
    """Strip each line's indentation, which would be a third of what is sent sealed."""
    return "\n".join(line.lstrip() for line in source.splitlines())


def translated(text: str) -> Markup:
    """As markup, so that `format` escapes what it fills in."""
    return Markup(gettext(text))


def marked_text(source: str) -> list[str]:
    found = extract_from_ast(Environment().parse(source))
    return [text for _line, _function, text in found if isinstance(text, str)]


def url(name: str, *args: int | str) -> str:
    return reverse(name, args=args)


@lru_cache(maxsize=512)
def qr_code(address: str) -> Markup:
    code = segno.make(address, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr-code"))


def as_name(name: str) -> Markup:
    """A name inside a sentence: it keeps its own direction, and is cut short if it is long."""
    return Markup('<bdi class="player-name">{}</bdi>').format(name)
