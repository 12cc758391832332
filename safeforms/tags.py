"""A template builtin, so that no form can be without its key, the admin's included."""

import secrets

from django.template import Context, Library
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from safeforms.once import KEY_FIELD

register = Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: Context) -> str:
    """Django's own input, and a key by which a repeat of this form is known."""
    return format_html(
        '{}<input type="hidden" name="{}" value="{}">',
        CsrfTokenNode().render(context),
        KEY_FIELD,
        secrets.token_hex(16),
    )
