"""What the forms for a past session share."""

from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.formats import date_format

from sessions.days import between
from sessions.fields import DayField
from sessions.plans.holding import week_for
from sessions.plans.models import Week
from sessions.plans.schedule import weeks_of
from sessions.records.missed import is_too_early
from sessions.records.models import Session
from sessions.records.phrasing import day
from sessions.roster.models import Group
from sessions.staff.models import Facilitator

NO_WEEK = "none"
WEEK_IS_TAKEN = "That week has been held, skipped or canceled meanwhile. Look at the plan first."


class HeldForm(forms.Form):
    """When a past session was held, by whom, and as which week of the plan or make-up."""

    day = DayField(label="Date")
    start = forms.TimeField(
        label="Start time", widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )

    def __init__(
        self,
        data: QueryDict | None,
        group: Group,
        led_by: Facilitator,
        initial: dict[str, Any],
        *,
        makes_up_for: date | None = None,
        session: Session | None = None,
    ) -> None:
        super().__init__(data, initial=initial | {"led_by": led_by.pk})
        self.group, self.led_by = group, led_by
        self.makes_up_for, self.session = makes_up_for, session
        weeks = [] if makes_up_for else list(weeks_of([group]))
        own = session.pk if session else None
        self.weeks = {
            str(week.pk): week
            for week in weeks
            if week.session_pk in (None, own) and not hasattr(week, "missed")
        }
        if weeks:
            self.fields["week"] = forms.ChoiceField(
                label="Counts as",
                choices=[
                    *([] if session else [("", "The week that was planned that day")]),
                    *(
                        (pk, f"{week} ({date_format(week.day, 'D, M j')})")
                        for pk, week in self.weeks.items()
                    ),
                    (NO_WEEK, "No week of the plan"),
                ],
                required=bool(session),
                error_messages={"invalid_choice": WEEK_IS_TAKEN},
            )
        leaders = {led_by.pk, group.owner_id, *group.co_facilitators.values_list("pk", flat=True)}
        if len(leaders) > 1:
            self.fields["led_by"] = forms.ModelChoiceField(
                Facilitator.objects.filter(pk__in=leaders).order_by("name"),
                help_text="The minutes count for this adult.",
                empty_label=None,
                required=False,
            )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        values["led_by"] = values.get("led_by") or self.led_by
        if self.errors:
            return values
        start = datetime.combine(values["day"], values["start"], timezone.get_current_timezone())
        values |= {"started_at": start, "week": self._week(values["day"], values.get("week"))}
        is_new_day = not self.session or values["day"] != self.initial["day"]
        if start > timezone.now():
            self.add_error("day", "That is still to come. Enter a session once it has been held.")
        elif is_new_day and self.makes_up_for and is_too_early(values["day"], self.makes_up_for):
            self.add_error(
                "day", f"That is before the day that was missed, {day(self.makes_up_for)}."
            )
        elif not self.makes_up_for and (other := self._held_at(start)):
            what = other.week or "Another session"
            self.add_error("day", f"{what} was held at that time. Check the date and the time.")
        return values

    def _week(self, on: date, chosen: str | None) -> Week | None:
        """Return the week that the adult chose, or else the one that was planned that day."""
        if self.makes_up_for:
            return None
        has_moved = self.session and on != self.initial["day"] and "week" not in self.changed_data
        planned: Week | None = week_for(self.group, on) if has_moved or not chosen else None
        return planned or self.weeks.get(chosen or "")

    def _held_at(self, start: datetime) -> Session | None:
        """Return the group's meeting that this would be a second record of."""
        others = self.group.sessions.exclude(attendance__makes_up_for__isnull=False)
        if self.session:
            if start == self.session.started_at.replace(second=0, microsecond=0):
                return None
            others = others.exclude(pk=self.session.pk)
        for each in others.filter(between("started_at", start.date(), start.date())):
            if abs(each.started_at - start) < timedelta(minutes=each.minutes):
                return each
        return None
