from django import template

from sessions.records.missed import make_up_of

register = template.Library()
register.simple_tag(make_up_of)
