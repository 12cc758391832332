from django import forms
from django.http import QueryDict

from safeforms.autosave import LONGEST_TEXT, DraftForm, WordsField
from sessions.paperwork.review import services
from sessions.paperwork.review.services import Outcome
from sessions.records.goal_field import GoalField
from sessions.records.models import CheckIn, Feeling, GoalTry, QuickNote, Response, Session
from sessions.roster.models import Child
from sessions.staff.models import Facilitator

NO_WORDS = "Not saved: there is no consent to record this child’s words. A concern can hold them."


class ResponseForm(DraftForm):
    outcome = forms.ChoiceField(choices=Outcome.choices)
    jot = WordsField("The jot")

    def __init__(self, response: Response, data: QueryDict | None = None) -> None:
        stored = {}
        if outcome := services.outcome_of(response):
            stored["outcome"] = outcome
        if response.child_id not in response.session.group.children_without_words:
            stored["jot"] = response.jot
        super().__init__(stored, data)
        self.response = response
        self.fields = {name: field for name, field in self.fields.items() if name in stored}

    def clean(self) -> None:
        if "jot" not in self.fields and self.data.get("jot", "") not in ("", self.response.jot):
            raise forms.ValidationError(NO_WORDS)

    def outcomes(self) -> list[Outcome]:
        """The outcomes on offer. An adult cannot choose that the child tapped “I said it”."""
        return [
            outcome
            for outcome in Outcome
            if outcome != Outcome.OWN_WORD or outcome == self.stored["outcome"]
        ]

    def save(self) -> None:
        outcome = self.cleaned_data.get("outcome", "")
        jot = self.cleaned_data.get("jot", self.response.jot)
        services.complete_response(self.response, outcome, jot)


class Addition(forms.Form):
    """Something about a child that was not recorded at the time."""

    title: str

    def __init__(self, session: Session, child: Child, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__}-%s".lower(), label_suffix="")
        self.session, self.child = session, child

    def save(self, by: Facilitator) -> None:
        raise NotImplementedError


class AnswerAddition(Addition):
    title = "Add an answer"
    wording = forms.CharField(label="The question", max_length=300)
    outcome = forms.ChoiceField(
        label="What happened", choices=[(o.value, o.label) for o in (Outcome.SAID, Outcome.PASSED)]
    )
    jot = forms.CharField(
        label="What they said",
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )

    def __init__(self, session: Session, child: Child, data: QueryDict | None = None) -> None:
        super().__init__(session, child, data)
        if child.pk in session.group.children_without_words:
            del self.fields["jot"]

    def clean(self) -> None:
        if "jot" not in self.fields and self.data.get("jot"):
            raise forms.ValidationError(NO_WORDS)

    def save(self, by: Facilitator) -> None:
        values, at = self.cleaned_data, services.moment_in(self.session)
        response = Response(
            session=self.session,
            child=self.child,
            wording=values["wording"],
            asked_at=at,
            shown_at=at,
            answered_at=at,
        )
        services.complete_response(response, values["outcome"], values.get("jot", ""))


class CheckInAddition(Addition):
    title = "Set a check-in or check-out"
    moment = forms.ChoiceField(label="Which", choices=CheckIn.Moment.choices)
    feeling = forms.ChoiceField(choices=[("", ""), *Feeling.choices])
    size = forms.IntegerField(
        label="How big, from 1 to 5", min_value=1, max_value=5, required=False
    )

    def save(self, by: Facilitator) -> None:
        services.set_check_in(self.session, self.child, **self.cleaned_data)


class TryAddition(Addition):
    title = "Add a try at a goal"
    result = forms.ChoiceField(choices=GoalTry.Result.choices)

    def __init__(self, session: Session, child: Child, data: QueryDict | None = None) -> None:
        super().__init__(session, child, data)
        self.fields["goal"] = GoalField(session, child)
        self.order_fields(["goal", "result"])

    def save(self, by: Facilitator) -> None:
        at = services.moment_in(self.session)
        GoalTry.objects.create(session=self.session, at=at, **self.cleaned_data)


class QuickNoteAddition(Addition):
    title = "Add a quick note"
    text = forms.CharField(
        label="What you noticed",
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )

    def save(self, by: Facilitator) -> None:
        QuickNote.objects.create(
            session=self.session,
            child=self.child,
            author=by,
            text=self.cleaned_data["text"],
            at=services.moment_in(self.session),
        )


ADDITIONS: dict[str, type[Addition]] = {
    "answer": AnswerAddition,
    "check-in": CheckInAddition,
    "try": TryAddition,
    "quick-note": QuickNoteAddition,
}
