"""`{% piece "name.html" a=b %}` is `{% include ... only %}`, remembered by its hashable values."""

from django import template

from sessions.live.screens.pieces import piece

register = template.Library()
register.simple_tag(piece)
