"""The sentence in which a letter says when the group meets. Call these in the letter's language."""

from collections.abc import Sequence
from datetime import date, time
from typing import Any

from django.utils import formats, translation
from django.utils.dates import WEEKDAYS

from sessions.plans.models import Week

WORDS = {
    "en": {
        "usual": "We plan to meet on {day}s {at}, for {minutes} minutes, from {first} to {last}.",
        "other": " On another day or at another time: {dates}.",
        "listed": "We plan to meet for {minutes} minutes on {dates}.",
        "at": "at {time}",
        "date": "l, F j",
    },
    "es": {
        "usual": "Pensamos reunirnos cada {day} {at}, por {minutes} minutos, "
        "del {first} al {last}.",
        "other": " En otro día o a otra hora: el {dates}.",
        "listed": "Pensamos reunirnos por {minutes} minutos el {dates}.",
        "at": "a la{s} {time}",
        "date": r"l j \d\e F",
    },
}


def when_sentence(weeks: Sequence[Any], language: str) -> str:
    """Give the usual day and each exception, for the weeks to come or, after the last, for all."""
    coming = [week for week in weeks if not (week.session_pk or week.is_past)] or weeks
    if not coming:
        return ""
    plan, words = coming[0].plan, WORDS[language]
    coming = sorted(coming, key=lambda week: week.starts_at)
    others = [w for w in coming if (w.day.weekday(), w.time) != (plan.weekday, plan.time)]
    usual = words["usual"] + (words["other"] if others else "")
    sentence = words["listed"] if others == coming else usual
    return sentence.format(
        day=WEEKDAYS[plan.weekday],
        at=_at(plan.time, language),
        minutes=plan.minutes,
        first=in_words(coming[0].day),
        last=in_words(coming[-1].day),
        dates="; ".join(_meeting(week, language) for week in others),
    ).replace("..", ".")


def in_words(day: date) -> str:
    return formats.date_format(
        day, r"j \d\e F \d\e Y" if translation.get_language() == "es" else "F j, Y"
    )


def _meeting(week: Week, language: str) -> str:
    return f"{formats.date_format(week.day, WORDS[language]['date'])} {_at(week.time, language)}"


def _at(clock: time, language: str) -> str:
    plural = "" if clock.hour % 12 == 1 else "s"
    return WORDS[language]["at"].format(time=formats.time_format(clock, "g:i a"), s=plural)
