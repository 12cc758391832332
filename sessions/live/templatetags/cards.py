"""The parts that every game's board is drawn with: cards, the spots they lie on, and players."""

from collections.abc import Hashable
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.contract import GARBAGE, WILD, Card
from sessions.live.screens.board import Board, PlayerTag
from sessions.live.screens.pieces import piece, pieces_of
from sessions.live.screens.quick_tags import quick_tag

register = template.Library()


@quick_tag(register)
def card(value: Card | None, number: int | None = None) -> SafeString:
    """A card as wide as `--card-width`. None lies face down.

    `number` is printed on a card's back, or in the corner of a wild that stands for it.
    """
    return piece("games/card.html", value=value, number=number)


@register.filter
def card_name(value: Card | None) -> str:
    if value == WILD:
        return gettext("wild card")
    if value == GARBAGE:
        return gettext("Garbage card")
    return gettext("face-down card") if value is None else str(value)


@register.simple_block_tag
def spot(
    content: SafeString,
    place: str,
    *,
    live: bool = False,
    move: str = "",
    pick: str = "",
    picked: bool = False,
    glow: bool = False,
    covers: bool = False,
) -> SafeString:
    """Where a pile lies. It is a button on a `live` screen, even with no use, to keep the focus."""
    looks = {"glows": live and glow and (move or pick), "picked": picked, "covers": covers}
    classes = " ".join(["spot", *(name for name, applies in looks.items() if applies)])
    if not live:
        return format_html('<span class="{}" data-place="{}">{}</span>', classes, place, content)
    if picked:
        tap = mark_safe('data-action="put-back" data-do="pick" data-pick="" aria-pressed="true"')
    elif move:
        tap = format_html('data-action="play" data-do="move" data-move="{}"', move)
    elif pick:
        tap = format_html('data-action="play" data-do="pick" data-pick="{}"', pick)
    else:
        tap = mark_safe('aria-disabled="true" tabindex="-1"')
    return format_html(
        '<button type="button" id="spot-{0}" class="{1}" data-place="{0}" {2}>{3}</button>',
        place,
        classes,
        tap,
        content,
    )


@quick_tag(register)
def each(template_name: str, items: tuple[Hashable, ...], **values: Hashable) -> SafeString:
    """One piece for every `item`. A template's own loop would cost more than the pieces."""
    render = pieces_of(template_name)
    return SafeString("".join([render(item=item, **values) for item in items]))


@quick_tag(register)
def each_player(template_name: str, board: Board, but: int | None = None) -> SafeString:
    """One piece for every `player` in `view.players`, with `tag`, `on_turn` and `counted`."""
    render = pieces_of(template_name)
    pieces = [
        render(
            player=player,
            tag=tag,
            on_turn=tag.number == board.turn,
            counted=tag.number == board.me or not board.hide_counts,
        )
        for player, tag in zip(board.view.players, board.players, strict=True)
        if tag.number != but
    ]
    return SafeString("".join(pieces))


@register.filter
def board_classes(board: Board) -> SafeString:
    my_turn = " my-turn" if board.is_my_turn else ""
    return SafeString(f"board on-{board.screen} seats-{len(board.players)}{my_turn}")


@register.filter
def look(tag: PlayerTag) -> str:
    """The class that sets a player's color. Printing the number would localize it, slowly."""
    return f"look-{tag.look}"


@register.filter
def as_played(board: Board) -> Any:
    """The view, or while a card is picked up, what the view's `with_picked` makes of it."""
    return board.view.with_picked(board.picked) if board.picked else board.view


@register.filter
def as_name(name: str) -> SafeString:
    """A name inside a sentence: it keeps its own direction, and is cut short if it is long."""
    return format_html('<bdi class="player-name">{}</bdi>', name)
