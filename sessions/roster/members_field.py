from collections.abc import Sequence
from typing import Any

from django import forms

from sessions.roster.directory import Member


class MembersField(forms.TypedMultipleChoiceField):
    """A box for each member, checked unless their family declined. It gives the children's ids.

    A declined child's box has a value of its own. So a page that checked them before the refusal
    was recorded comes back with them unchecked, and only the adult can check them again.
    """

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {
        "required": "Check at least one child.",
        "invalid_choice": "The group or its consent changed while this page was open. "
        "Look it over again.",
    }

    def __init__(self, members: Sequence[Member], label: str = "Children", **options: Any) -> None:
        super().__init__(
            label=label,
            choices=[(_value(member), _label(member)) for member in members],
            initial=[m.child.pk for m in members if not m.membership.has_declined],
            coerce=lambda value: int(value.partition("-")[0]),
            **options,
        )


def _value(member: Member) -> str:
    return f"{member.child.pk}{'-declined' if member.membership.has_declined else ''}"


def _label(member: Member) -> str:
    return f"{member.label} (has left the group)" if member.has_left else member.label
