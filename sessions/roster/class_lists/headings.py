"""Which column holds what. A heading must match whole, so "Parent first name" matches nothing."""

import re
import unicodedata
from collections.abc import Sequence

from questions.files.source import FileRow

Columns = dict[str, int]

# For each fact, its headings without spaces, the most telling first.
HEADINGS = {
    "full": (
        r"(full|legal|fulllegal|legalfull|complete)name|nombrecompleto|apellidos?y?nombres?"
        r"|(name)?(last(name)?first|first(name)?(and)?last)(name)?(mi?|middle(name|initial)?)?",
        r"names?(lfm?|fm?l)?|nombres?((del?)?(alumn[oa]|estudiante))?|nameof(student|child|pupil)",
        r"(student|pupil|child|learner|kid|alumn[oa]|estudiante)s?|children",
    ),
    "first": (r"(legal)?((first|given|fore|f)(names?|nm)|first|given)(legal)?|primernombre",),
    "middle": (r"(legal)?(middle(names?|initial)?|mi|mname)|segundonombre",),
    "last": (
        r"(legal)?((last|family|sur|l)(names?|nm)|last|surname)(legal)?",
        r"apellidos?|primerapellido|apellidopaterno",
    ),
    "preferred": (
        r"(preferred|chosen)(first|given|fore)?(name)?|nickname|goesby|knownas|displayname",
    ),
    "student_id": (
        r"(student|pupil|child|learner|stu)s?(id)?(id|number|num|nbr|no|code|identifier)",
        r"(local|sis|district|perm|permanent|other)(student)?(id|number)|identifier|matricula",
        r"id(number|num|no)?|sid|lasid|osis|admission(number|no)|id(del?)?(alumno|estudiante)",
        r"state(student)?(id|number)|ssid|sasid|upn|sourcedid",
    ),
    "grade": (
        r"(current|curr)?(grades?|gr|grd)(level|lvl)?|grado",
        r"(year|yr)(group|level)?|ncyear",
    ),
    "teacher": (
        r"(homeroom|hr|class|classroom|primary)?(teacher|tchr)(full|last)?(name)?|maestr[oa]",
        r"advisor|tutor|docente",
        r"homeroom(name)?|hr",
    ),
    "role": (r"roles?|(user|person|record)?type",),
    "status": (r"(enroll|enrollment)?status",),
}
_WHOSE = re.compile(r"^(student|pupil|child|learner|stu)s?")
# "Students.First_Name", "[1]First_Name" and "Name (Last, First)".
_TRIMMINGS = re.compile(r"^students?\.|\[\d*\]|\([^()]*\)")
_LONGEST = 60


def names_somebody(columns: Columns) -> bool:
    return not columns.keys().isdisjoint({"full", "first", "preferred"})


def candidates(cells: Sequence[str]) -> dict[str, list[tuple[int, int]]]:
    """For each fact, the rank and place of every heading that could be it, best first."""
    found: dict[str, list[tuple[int, int]]] = {}
    for place, cell in enumerate(cells):
        plain = _plain(cell)
        for fact, patterns in HEADINGS.items():
            for rank, pattern in enumerate(patterns):
                if re.fullmatch(pattern, plain) or re.fullmatch(pattern, _WHOSE.sub("", plain)):
                    found.setdefault(fact, []).append((rank, place))
                    break
    return {fact: sorted(places) for fact, places in found.items()}


def guess_columns(header: FileRow, rows: Sequence[FileRow]) -> Columns:
    """Empty columns are passed over. Two equal claims to a name are left for the adult."""
    columns = {}
    for fact, places in candidates(header.cells).items():
        filled = [(rank, place) for rank, place in places if any(row.cell(place) for row in rows)]
        best = [place for rank, place in filled if rank == filled[0][0]]
        differ = any(row.cell(place) != row.cell(best[0]) for place in best[1:] for row in rows)
        if best and not (differ and fact in ("full", "first")):
            columns[fact] = best[0]
    if "first" in columns and "last" in columns:
        columns.pop("full", None)
    if "student_id" in columns and _only_counts_rows(header, rows, columns["student_id"]):
        del columns["student_id"]
    return columns


def _only_counts_rows(header: FileRow, rows: Sequence[FileRow], place: int) -> bool:
    """Taken for student IDs, 1, 2, 3 would make the children of two lists the same children."""
    counts = all(row.cell(place) == str(number) for number, row in enumerate(rows, start=1))
    return counts and _plain(header.cell(place)) == "id"


def _plain(heading: str) -> str:
    text = unicodedata.normalize("NFKD", heading.strip()[:_LONGEST]).casefold()
    return re.sub(r"[^a-z0-9]", "", _TRIMMINGS.sub("", text).replace("#", "number"))
