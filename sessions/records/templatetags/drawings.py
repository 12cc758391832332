from django import template

from sessions.records.drawings import as_svg

register = template.Library()
register.filter("as_svg", as_svg)
