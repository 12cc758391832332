"""Forms that save as they are typed. static/js/forms/autosave.js posts them.

A form carries a fingerprint of the values that it was last given. A save is refused when the
stored values have changed since, whoever changed them: a colleague, the console or an erasure.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from django import forms
from django.http import JsonResponse, QueryDict

LONGEST_TEXT = 20_000
Values = dict[str, Any]


def fingerprint(value: object) -> str:
    """Return a short hash of the value's JSON."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:20]


class WordsField(forms.CharField):
    """Text exactly as typed, so that the browser's copy and the stored one compare equal."""

    def __init__(self, label: str, help_text: str = "") -> None:
        too_long = (
            f"{label} has %(show_value)d characters, and there is room for %(limit_value)d. "
            "Shorten it, and it will be saved."
        )
        super().__init__(
            label=label,
            help_text=help_text,
            required=False,
            strip=False,
            max_length=LONGEST_TEXT,
            error_messages={"max_length": too_long},
        )

    def to_python(self, value: Any) -> str:
        text = (value or "").replace("\0", "")
        return text if text.strip() else ""


class KeysField(forms.MultipleChoiceField):
    """The values of checked boxes. Any well-formed key is valid, as its box may since have gone."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[str]:
        return sorted({key for key in value or [] if re.fullmatch(r"[a-z0-9-]{1,60}", key)})

    def valid_value(self, value: str) -> bool:
        return True


class DraftForm(forms.Form):
    """An autosaved form. A view returns `refusal()` if there is a `problem`, else `saved()`."""

    def __init__(self, stored: Values, data: QueryDict | None, *, is_new: bool = False) -> None:
        super().__init__(data, initial=stored)
        self.stored = stored
        self.is_new = is_new

    @property
    def seen(self) -> str:
        """The fingerprint of the stored values, which the page posts back with its next save."""
        return "new" if self.is_new else fingerprint(self.stored)

    @property
    def is_stale(self) -> bool:
        return not self.is_new and self.data.get("seen") != self.seen

    @property
    def problem(self) -> str:
        """The reason why the post cannot be saved, or "" if it can."""
        if not self.is_valid():
            return " ".join(str(error) for errors in self.errors.values() for error in errors)
        if self.is_stale and self.cleaned_data != self.stored:
            return "This was changed somewhere else in the meantime. Please read it again."
        return ""

    def refusal(self) -> JsonResponse:
        """Return 422 with the errors, or 409 with the stored values for the script to merge."""
        if not self.is_valid():
            return refused(self.problem)
        return JsonResponse({"theirs": self.stored, "seen": self.seen}, status=HTTPStatus.CONFLICT)

    def saved(self, regions: Mapping[str, str] | None = None) -> JsonResponse:
        """Return the new fingerprint, and `regions`: HTML for the page's elements, by id.

        Call it on a new form, made from the values that were just stored.
        """
        return JsonResponse({"seen": self.seen, "regions": regions or {}})


class TextForm(DraftForm):
    text = WordsField("This text")

    def __init__(self, text: str, data: QueryDict | None = None) -> None:
        super().__init__({"text": text}, data)


def refused(message: str) -> JsonResponse:
    return JsonResponse({"message": message}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
