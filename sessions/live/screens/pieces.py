"""Rendering that is remembered.

A move changes little of each screen, and screens share most of their parts. A piece's context
is made of frozen values, so equal values give equal HTML and the template runs once.
"""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache, partial

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

from sessions.live.language import language

KEPT_OF_EACH = 1024


def piece(template_name: str, **values: Hashable) -> SafeString:
    return _remembering(template_name, language())(**values)


def pieces_of(template_name: str) -> Callable[..., SafeString]:
    """`piece` for one template, to be called many times in a row."""
    return _remembering(template_name, language())


@cache
def _remembering(template_name: str, _language: str) -> Callable[..., SafeString]:
    """A cache of its own, so that pieces which change with every move crowd out no others."""
    return lru_cache(KEPT_OF_EACH, typed=True)(partial(fresh, template_name))


def fresh(template_name: str, /, **values: object) -> SafeString:
    """For what is seldom the same twice."""
    # Pieces print only small whole numbers, which are slow to localize and look no different.
    return SafeString(_template(template_name).render(Context(values, use_l10n=False)).strip())


@cache
def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)
