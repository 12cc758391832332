"""Template tags for boards, which are rendered six times for every move.

Django resolves `view.piles.held` by trying each step as a key, an attribute and an index, and
that was half the cost of a board. These tags read plain attributes, and work out how only once.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.template import Context, Library, Node, Variable
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.safestring import SafeString

Reader = Callable[[Context], Any]
Tag = Callable[..., SafeString]


def quick_tag(register: Library) -> Callable[[Tag], Tag]:
    """Like `simple_tag`, for a function that gives HTML. Dots mean attributes, and call nothing."""

    def decorate(function: Tag) -> Tag:
        def parse(parser: Parser, token: Token) -> Node:
            _name, *bits = token.split_contents()
            plain = [parser.compile_filter(bit) for bit in bits if "=" not in bit]
            named = token_kwargs([bit for bit in bits if "=" in bit], parser)
            return _QuickNode(function, plain, named)

        register.tag(function.__name__, parse)
        return function

    return decorate


class _QuickNode(Node):
    def __init__(
        self, function: Tag, plain: list[FilterExpression], named: dict[str, FilterExpression]
    ) -> None:
        self.function = function
        self.plain = [_reader(expression) for expression in plain]
        self.named = [(name, _reader(expression)) for name, expression in named.items()]

    def render(self, context: Context) -> str:
        named = {name: read(context) for name, read in self.named}
        return self.function(*[read(context) for read in self.plain], **named)


def _reader(expression: FilterExpression) -> Reader:
    variable = expression.var
    if expression.filters:
        return expression.resolve
    if not isinstance(variable, Variable):
        return lambda _context: variable
    if variable.lookups is None:
        return expression.resolve
    name, *path = variable.lookups
    if not path:
        return lambda context: context.get(name, "")
    follow = attrgetter(".".join(path))
    return lambda context: follow(context[name])
