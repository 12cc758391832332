from typing import Any

from django import template

from sessions.roster.avatars import AVATARS

register = template.Library()


@register.simple_tag
def look_names() -> list[Any]:
    return [word for _picture, word in AVATARS]
