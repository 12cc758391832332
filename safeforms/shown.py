"""A form never overwrites what it did not show.

Each field carries the value that it showed. If the stored one has changed since, nothing is saved:
the form comes back with the user's changes on top of the stored values, and says what differs.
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
TAKEN = CHANGED + "Look it over, then save again."
CLASH = CHANGED + "Save again to replace that with yours."


class TypedField(forms.BoundField):
    """Every form's. A browser counts a line break as one character, and then sends two."""

    @property
    def data(self) -> Any:
        return _with_plain_breaks(super().data)


class ShownField(TypedField):
    def __str__(self) -> SafeString:
        return format_html("{}{}", super().__str__(), self.shown)

    @property
    def shown(self) -> str:
        """The hidden input. A template needs it only where it lays out the choices itself."""
        if self.field.disabled or self.is_hidden or self.widget_type in ("password", "file"):
            return ""
        return forms.HiddenInput().render(f"shown-{self.html_name}", json.dumps(self.stored))

    @cached_property
    def stored(self) -> Any:
        return _as_sent(self.field.prepare_value(self.initial))

    @cached_property
    def before(self) -> Any:
        """What the page showed. A request that does not say is taken to be up to date."""
        with suppress(KeyError, ValueError, RecursionError):
            return _as_sent(json.loads(self.form.data[f"shown-{self.html_name}"]))
        return self.stored

    @property
    def data(self) -> Any:
        sent = super().data
        if self._is_new_to_the_page():
            return self.stored
        if self.before == self.stored:
            return sent
        if isinstance(sent, list):
            before, stored = _ticks(self.before), _ticks(self.stored)
            return sorted((set(sent) - (before - stored)) | (stored - before))
        return self.stored if self._same(self.before, sent) else sent

    def difference(self) -> ValidationError | None:
        sent = super().data
        if self._same(self.before, self.stored) or self._same(self.stored, sent):
            return None
        is_clash = not isinstance(sent, list) and not self._same(self.before, sent)
        return ValidationError(CLASH if is_clash else TAKEN, "stale", {"stored": self._in_words()})

    def _is_new_to_the_page(self) -> bool:
        data, name = self.form.data, self.html_name
        return (
            f"shown-{name}" not in data
            and self.field.widget.value_omitted_from_data(data, self.form.files, name)
            and any(key.startswith("shown-") for key in data)
        )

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
            if isinstance(field, ShownField) and (difference := field.difference()):
                self.add_error(field.name, difference)


def _as_sent(value: Any) -> bool | str | list[str]:
    """As a widget would read it back from a browser."""
    if isinstance(value, bool):
        return value
    if isinstance(value, list | tuple | set):
        return sorted(map(str, value))
    return "" if value is None else str(_with_plain_breaks(value))


def _ticks(value: Any) -> set[str]:
    return set(value) if isinstance(value, list) else set()


def _with_plain_breaks(value: Any) -> Any:
    return re.sub(r"\r\n?", "\n", value) if isinstance(value, str) else value
