from sessions.records.models.concerns import Concern
from sessions.records.models.names import CopyChoice, NameMark
from sessions.records.models.notes import Addendum, Note, PrivateNote
from sessions.records.models.observations import CheckIn, Feeling, GoalTry, QuickNote
from sessions.records.models.responses import Response
from sessions.records.models.sessions import Attendance, Session

__all__ = [
    "Addendum",
    "Attendance",
    "CheckIn",
    "Concern",
    "CopyChoice",
    "Feeling",
    "GoalTry",
    "NameMark",
    "Note",
    "PrivateNote",
    "QuickNote",
    "Response",
    "Session",
]
