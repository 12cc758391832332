"""Rendering that is remembered.

A move changes little of each screen, and screens share most of their parts. A piece's context
is made of frozen values, so equal values give equal HTML and the template runs once.
"""

from collections.abc import Hashable
from functools import cache, lru_cache

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

from sessions.live.language import language


def piece(template_name: str, **values: Hashable) -> SafeString:
    return _render(template_name, language(), **values)


@lru_cache(maxsize=8192, typed=True)
def _render(template_name: str, _language: str, /, **values: Hashable) -> SafeString:
    return fresh(template_name, **values)


def fresh(template_name: str, /, **values: object) -> SafeString:
    """For what is seldom the same twice, and would only crowd the others out."""
    # Pieces print only small whole numbers, which are slow to localize and look no different.
    return SafeString(_template(template_name).render(Context(values, use_l10n=False)).strip())


@cache
def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)
