from django import forms
from django.db.models import QuerySet

from sessions.records.days import DaysForm
from sessions.records.models import Session


class RangeForm(DaysForm):
    with_answers = forms.BooleanField(
        label="Add every answer, drawing and jot, not only those in the notes", required=False
    )

    def narrow(self, sessions: QuerySet[Session]) -> QuerySet[Session]:
        return sessions.filter(started_at__gte=self.since(), started_at__lt=self.until())
