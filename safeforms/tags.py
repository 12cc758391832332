"""Replaces `{% csrf_token %}` with a tag that also writes the key that `once` needs.

It is a template builtin, so every form gets a key, including the admin's.
"""

import secrets

from django.template import Context, Library
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from safeforms.once import KEY_FIELD

register = Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: Context) -> str:
    """Render Django's CSRF input, and a random key that identifies this copy of the form."""
    return format_html(
        '{}<input type="hidden" name="{}" value="{}">',
        CsrfTokenNode().render(context),
        KEY_FIELD,
        secrets.token_hex(16),
    )
