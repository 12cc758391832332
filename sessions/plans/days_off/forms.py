from datetime import timedelta

from django import forms
from django.db.models import QuerySet

from sessions.fields import DayField
from sessions.plans.models import DaysOff, SchoolYear
from sessions.plans.school_calendar import A_YEAR

LONGEST_BREAK = timedelta(weeks=16)
SHORTEST_YEAR = timedelta(weeks=30)


class DaysOffForm(forms.ModelForm):  # type: ignore[type-arg]
    first = DayField(label="From")
    last = DayField(label="To, if it is longer", required=False)

    class Meta:
        model = DaysOff
        fields = ["name", "first", "last"]
        widgets = {"name": forms.TextInput({"placeholder": "Winter break"})}

    def clean(self) -> None:
        if self.errors:
            return
        first = self.cleaned_data["first"]
        last = self.cleaned_data["last"] = self.cleaned_data["last"] or first
        if last < first:
            self.add_error("last", "This is before the first day.")
        elif last - first > LONGEST_BREAK:
            self.add_error("last", "That is over 16 weeks. Check the year.")
        elif listed := DaysOff.objects.filter(first__lte=first, last__gte=last).first():
            self.add_error("first", f"These days are off already, as “{listed}”.")


class SchoolYearForm(forms.ModelForm):  # type: ignore[type-arg]
    first = DayField(label="First day")
    last = DayField(label="Last day")

    class Meta:
        model = SchoolYear
        fields = ["first", "last"]

    def clean(self) -> None:
        if self.errors:
            return
        if not SHORTEST_YEAR <= self.cleaned_data["last"] - self.cleaned_data["first"] <= A_YEAR:
            self.add_error("last", "Enter the whole school year, of 30 to 52 weeks.")
        elif other := self._overlapping().exclude(pk__in=self.replaced()).first():
            self.add_error("first", f"These dates run into “{other}”. Change that one first.")

    def replaced(self) -> QuerySet[SchoolYear]:
        """Return the year that these dates correct: the one that has their middle day."""
        first, last = self.cleaned_data["first"], self.cleaned_data["last"]
        middle = first + (last - first) / 2
        return SchoolYear.objects.filter(first__lte=middle, last__gte=middle)

    def _overlapping(self) -> QuerySet[SchoolYear]:
        given = self.cleaned_data
        return SchoolYear.objects.filter(first__lte=given["last"], last__gte=given["first"])
