"""The copies that can be asked for, and which records each of them reads."""

from sessions.paperwork.child_session import ChildSessionRecord, child_session_records
from sessions.paperwork.copies.document import Document
from sessions.paperwork.copies.forms import RangeForm
from sessions.paperwork.copies.gather import documents
from sessions.ratings.papers import ratings_of
from sessions.records.access import sessions_of
from sessions.records.models import Note, Rating, Session
from sessions.redaction.finder import NameFinder
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator


class OneNote:
    """The child's note on one session."""

    def __init__(self, record: ChildSessionRecord) -> None:
        self.child, self._record = record.child, record

    def gather(self, finder: NameFinder) -> Document:
        return documents.note_document(self._record)


class SignedNote:
    """A signed note that is at hand, with the sources of its session's concerns."""

    def __init__(self, note: Note, child: Child, session: Session, flagged: set[str]) -> None:
        self.child, self._note, self._session, self._flagged = child, note, session, flagged

    def gather(self, finder: NameFinder) -> Document:
        return documents.signed_document(self._note, self.child, self._session, self._flagged)


class DateRange:
    """The child's notes and ratings between two days. It is empty if the form is not valid."""

    def __init__(self, child: Child, reader: Facilitator, form: RangeForm) -> None:
        self.child = child
        self.records: list[ChildSessionRecord] = []
        self._ratings: list[Rating] = []
        if form.is_valid():
            self.records = child_session_records(child, form.narrow(sessions_of(reader)))
            rated = ratings_of(child, Group.objects.led_by(reader))
            self._ratings = list(rated.filter(at__gte=form.since(), at__lt=form.until()))
        self._with_answers = form.cleaned_data["with_answers"]

    def gather(self, finder: NameFinder) -> Document:
        return documents.range_document(
            self.child, self.records, self._ratings, finder, with_answers=self._with_answers
        )


class RecordsRequest:
    """Everything that the reader's groups hold about the child."""

    def __init__(self, child: Child, reader: Facilitator) -> None:
        self.child, self._groups = child, Group.objects.led_by(reader)
        self.records = child_session_records(child, sessions_of(reader))

    def gather(self, finder: NameFinder) -> Document:
        return documents.request_document(self.child, self.records, self._groups, finder)


Wanted = OneNote | SignedNote | DateRange | RecordsRequest
