"""`{% piece "name.html" a=b %}` is `{% include ... only %}`, remembered by its hashable values."""

from django import template

from sessions.live.screens.pieces import piece
from sessions.live.screens.quick_tags import quick_tag

register = template.Library()
quick_tag(register)(piece)
