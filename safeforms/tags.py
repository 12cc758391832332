"""Tags for forms. They are template builtins.

`{% csrf_token %}` replaces Django's, so that every form, even the admin's, gets a key for `once`.
"""

import secrets

from django.template import Context, Library
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from safeforms.confirming import Confirmation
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


@register.simple_tag(takes_context=True)
def confirmation(context: Context, *about: object) -> str:
    """Render a `Confirmation` for one form of many, as on each row of a list."""
    return str(Confirmation(context["request"], *about))
