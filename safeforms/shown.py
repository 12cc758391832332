"""Stops a form from overwriting a stored value that its page did not show.

Each field is rendered with a hidden `shown-NAME` input that holds the stored value. If the stored
value differs when the form is posted, or that input is missing, the field is stale. A stale field
is an error unless the post agrees with what is stored. The form then comes back with the user's
changes on top of the stored values, and says what differs.
"""

import json
import re
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.choices import flatten_choices
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

CHANGED = "Not saved yet: this was changed to “%(stored)s” while your page was open. "
NOT_SHOWN = "Not saved yet: this is now “%(stored)s”, which your page did not show. "
LOOK_OVER = "Look it over, then save again."
REPLACE = "Save again to replace that with yours."

Value = bool | str | list[str]


class TypedField(forms.BoundField):
    """The bound field of every form. It reads each posted line break as one character.

    A browser counts a line break as one against `maxlength`, and then sends two.
    """

    @property
    def data(self) -> Any:
        return _with_plain_breaks(super().data)


class ShownField(TypedField):
    """A bound field that compares three values: what was shown, what is stored and what is sent."""

    def __str__(self) -> SafeString:
        return format_html("{}{}", super().__str__(), self.shown)

    @property
    def is_checked(self) -> bool:
        """False where the user cannot edit the value, or the page cannot show it."""
        is_secret_or_file = self.widget_type in ("password", "file")
        return not (self.field.disabled or self.is_hidden or is_secret_or_file)

    @property
    def shown_name(self) -> str:
        return f"shown-{self.html_name}"

    @property
    def shown(self) -> str:
        """The hidden input. A template that does not use `{{ field }}` must render this itself."""
        if not self.is_checked:
            return ""
        return forms.HiddenInput().render(self.shown_name, json.dumps(self.stored))

    @cached_property
    def stored(self) -> Value:
        return _as_sent(self.field.prepare_value(self.initial))

    @cached_property
    def before(self) -> Value | None:
        """The value that the page showed, or None if the post does not say."""
        if not (self.form.is_bound and self.is_checked):
            return self.stored
        with suppress(KeyError, ValueError, RecursionError):
            return _as_sent(json.loads(self.form.data[self.shown_name]))
        return None

    @property
    def data(self) -> Any:
        """The stored value, with the user's change to this field on top of it."""
        sent = super().data
        if self.before == self.stored:
            return sent
        if isinstance(sent, list):
            before, stored = _ticks(self.before), _ticks(self.stored)
            return sorted((set(sent) - (before - stored)) | (stored - before))
        return sent if self._was_edited(sent) else self.stored

    def conflict(self) -> ValidationError | None:
        """Return an error if the field is stale, and the post differs from what is stored."""
        sent = super().data
        is_current = self.before is not None and self._same(self.before, self.stored)
        if is_current or self._same(self.stored, sent):
            return None
        problem = NOT_SHOWN if self.before is None else CHANGED
        advice = REPLACE if not isinstance(sent, list) and self._was_edited(sent) else LOOK_OVER
        return ValidationError(problem + advice, "stale", {"stored": self._in_words()})

    def _was_edited(self, sent: Any) -> bool:
        """Whether the user changed the field. With nothing shown, any value counts as typing."""
        return bool(sent) if self.before is None else not self._same(self.before, sent)

    def _same(self, one: Any, other: Any) -> bool:
        if _as_sent(one) == _as_sent(other):
            return True
        with suppress(ValidationError):
            if not isinstance(one, list) and not isinstance(other, list):
                return not self.field.has_changed(self.field.to_python(one), other)
        return False

    def _in_words(self) -> str:
        if self.widget_type == "checkbox":
            return "on" if self.initial else "off"
        choices: Any = flatten_choices(getattr(self.field, "choices", []))
        labels = {str(value): str(label) for value, label in choices}
        values = self.stored if isinstance(self.stored, list) else [str(self.stored)]
        return ", ".join(labels.get(value, value) for value in values) or "nothing"


class AsShown(forms.BaseForm):
    """Mix into a form that edits something stored. Give it `initial` or `instance` on POST too."""

    bound_field_class = ShownField

    def full_clean(self) -> None:
        super().full_clean()
        if not self.is_bound or (self.empty_permitted and not self.has_changed()):
            return
        for field in self:
            if isinstance(field, ShownField) and (conflict := field.conflict()):
                self.add_error(field.name, conflict)

    def shown_data(self) -> dict[str, str]:
        """Return the `shown-*` values that a fresh page posts, for binding a form without one."""
        fields = (field for field in self if isinstance(field, ShownField))
        return {field.shown_name: json.dumps(field.stored) for field in fields}


def _as_sent(value: Any) -> Value:
    """Return the value as a widget would read it from a post."""
    if isinstance(value, bool):
        return value
    if isinstance(value, list | tuple | set):
        return sorted(map(str, value))
    return "" if value is None else str(_with_plain_breaks(value))


def _ticks(value: Any) -> set[str]:
    return set(value) if isinstance(value, list) else set()


def _with_plain_breaks(value: Any) -> Any:
    return re.sub(r"\r\n?", "\n", value) if isinstance(value, str) else value
