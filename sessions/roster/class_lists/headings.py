"""What a heading names. It must match whole, so "Parent first name" matches nothing."""

import re
import unicodedata
from collections.abc import Sequence

_NUMBER = r"(number|num|nbr|no)"
_ID = rf"(id{_NUMBER}?|{_NUMBER}|identifier|code)"
# For each fact, its headings without spaces, the most telling first.
HEADINGS = {
    "full": (
        r"(full|legal|fulllegal|legalfull|complete)name|nombrecompleto|apellidos?y?nombres?"
        r"|(name)?(last(name)?first|first(name)?(and)?last)(name)?(mi?|middle(name|initial)?)?"
        r"|surname(fore|first)name",
        r"names?(lfm?|fm?l)?|nombres?((del?)?(alumn[oa]|estudiante))?|nameof(student|child|pupil)",
        r"(student|pupil|child|learner|scholar|kid|alumn[oa]|estudiante)s?|children",
    ),
    "first": (r"(legal)?((first|given|fore|f)(names?|nm)|first|given)(legal)?|primernombre",),
    "middle": (r"(legal)?(middle(names?|initial)?|mi|mname)|segundonombre",),
    "last": (
        r"(legal)?((last|family|sur|l)(names?|nm)|last|(last(or)?)?surname)(legal)?",
        r"apellidos?|primerapellido|apellidopaterno",
    ),
    "second_last": (r"apellidomaterno|segundoapellido|second(last|sur)name",),
    "preferred": (
        r"(preferred|chosen)(first|given|fore)?(name)?|nickname|goesby|knownas|displayname",
    ),
    # The number that the school uses comes before the state's, and before a program's own key.
    "student_id": (
        rf"(local|district|perm|permanent)(student)?{_ID}|lasid|osis|matricula",
        rf"(student|pupil|child|learner|person)s?(id)?{_NUMBER}|adm(ission)?{_NUMBER}|adno",
        rf"(sis|other|orgdefined|external|unique)(student|user)?{_ID}|identifier|id{_NUMBER}",
        rf"(student|pupil|child|learner)s?(unique)?{_ID}|s(tu)?id|id(del?)?(alumno|estudiante)",
        rf"id|stu(id)?{_NUMBER}",
        rf"state(student)?{_ID}|ssid|sasid|upn",
        r"sourcedid",
    ),
    "grade": (
        r"(current|curr|entry|enrolled)?(grades?|gr|grd)(level|lvl)?(code|descriptor|name)?|grado",
        r"(year|yr)(group|level)?(thisacademicyear)?|ncyear",
    ),
    "teacher": (
        r"(homeroom|hr|class|classroom|primary)?(teacher|tchr)(full|last)?(name)?|maestr[oa]",
        r"advisor|tutor|docente",
        r"homeroom(name)?|hr",
    ),
    # The rest are not kept. They say who is a current student.
    "role": (
        r"(user|primary|course|enroll?ment)?(roles?|rol)(name|type)?|orgunitpath"
        r"|(user|person|record|account|member|enroll?ment)type",
    ),
    "status": (
        r"(enroll?ment|current|account|user|record|roster|registration)?status(code|name)?"
        r"|(enroll?ment|workflow)state|estatus",
    ),
    "status_number": (r"enrollstatus",),
    "is_here": (
        r"(is|currently)?(active|enrolled|current|enabled|onroll)(user|flag)?|availability",
    ),
    "is_gone": (r"(is|has)?(inactive|withdrawn|exited|graduated|left|archived|deleted)(flag)?",),
    "left_on": (
        r"(enroll?ment|school)?(exit(withdraw)?|withdraw(al|n)?|wd|leav(e|ing)|drop|end)"
        r"(date|code|status|reason)|date(of)?(leaving|left|withdrawn|exited)",
    ),
    "tag": (r"(status)?tag",),
    "relation": (r"relation(ship)?(to(student|child|pupil)|type)?",),
    "account": (r"sourcedid|userprincipalname|(teacher|staff|employee)(id|number)",),
    "login": (r"username|login",),
}
# "ID" and "sourcedId", by their rank.
PROGRAMS_KEYS = (4, 6)
_WHOSE = re.compile(r"^(student|pupil|child|learner|scholar|stu)s?|^s(?=first|middle|last|grade)")
# "03 Name", "Students.Name", "[1]Name", "Name [Required]" and "Name (Last, First)".
_TRIMMINGS = re.compile(r"^\d+(?![a-z\d])|^students?\.|\[[^\[\]]*\]|\([^()]*\)")
_SOMEBODY_ELSES = re.compile(r"[(\[].*(parent|guardian|contact|mother|father|teacher|staff)")
_ANY = re.compile("|".join(pattern for each in HEADINGS.values() for pattern in each))
_LONGEST = 60

Claims = dict[str, list[tuple[int, int]]]


def candidates(cells: Sequence[str]) -> Claims:
    """For each fact, the rank and place of every heading that could be it, best first."""
    found: Claims = {}
    for place, cell in enumerate(cells):
        for fact, rank in _facts(plain(cell)):
            found.setdefault(fact, []).append((rank, place))
    return {fact: sorted(places) for fact, places in found.items()}


def plain(heading: str) -> str:
    """Return its letters and digits, without a number before it or a remark in brackets."""
    text = unicodedata.normalize("NFKD", heading[:_LONGEST].strip()).casefold()
    if not _SOMEBODY_ELSES.search(text):
        text = _TRIMMINGS.sub("", text)
    return re.sub(r"[^a-z0-9]", "", text.replace("#", "number"))


def _facts(heading: str) -> list[tuple[str, int]]:
    found: list[tuple[str, int]] = []
    if not (_ANY.fullmatch(heading) or _ANY.fullmatch(_WHOSE.sub("", heading))):
        return found  # Most cells leave here, after two matches instead of sixty.
    for fact, patterns in HEADINGS.items():
        for rank, pattern in enumerate(patterns):
            if re.fullmatch(pattern, heading) or re.fullmatch(pattern, _WHOSE.sub("", heading)):
                found.append((fact, rank))
                break
    return found
