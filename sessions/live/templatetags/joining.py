import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from sessions.live.codes import spaced

register = template.Library()
register.filter("spaced", spaced)


@register.simple_tag
def qr_code(base: str, path: str) -> SafeString:
    code = segno.make(base + path, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr-code"))


@register.filter
def as_typed(url: str) -> str:
    """Browsers add "http://" by themselves, and it is one thing less to type."""
    return url.removeprefix("http://")
