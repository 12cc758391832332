"""Previewing, printing and rewording letters. The `as` parameter picks a letter's format."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header, urlencode

from safeforms.addresses import hide, reveal
from sessions.letters.forms import MailingForm, WordingForm
from sessions.letters.sheets import Mailing, Sheet
from sessions.letters.wording import reword, shipped, wordings
from sessions.plans.models import Letter
from sessions.records.downloads import FORMS, WORD_TYPE
from sessions.redaction.check import Finding, NameCheck
from sessions.redaction.copies import checks_for
from sessions.roster.access import get_group
from sessions.roster.directory import Directory, Member
from sessions.roster.models import Group
from sessions.roster.services import mark_slips_sent
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


def letter(request: StaffRequest, pk: int, kind: str) -> HttpResponse:
    group, kind = get_group(request.user, pk), _kind(kind)
    asked = request.POST or request.GET
    form = MailingForm(asked if "as" in asked else None, kind, Directory([group]).current(pk))
    mailing = Mailing(group, kind, request.user, asked.get("week"))
    week = mailing.week
    is_ready = kind != Letter.Kind.WEEK or bool(week and any(week.for_home("es")))
    keep = [reveal(request, key) for key in asked.getlist("keep")]
    if is_ready and form.is_valid() and asked["as"] in FORMS:
        if request.method == "POST":
            return _mark_and_go_on(request, kind, form.chosen)
        return _hand_over(request, kind, _sheets(mailing, form.chosen, keep)[0])
    sheets, findings = _sheets(mailing, form.members if is_ready else [], keep)
    samples = {sheet.language: sheet for sheet in reversed(sheets)}
    shown = [member.child.pk for member in form.members + form.left_out]  # With their consent.
    log_access(request.user, Access.Kind.VIEWED, shown, "preview of a letter home", pk)
    context = {
        "group": group,
        "kind": kind,
        "kinds": Letter.Kind.choices,
        "form": form,
        "choices": list(zip(form.members, form["children"], strict=True)),
        "weeks": mailing.weeks if kind == Letter.Kind.WEEK else [],
        "week": week,
        "is_ready": is_ready,
        "samples": [samples[code] for code in sorted(samples)],
        "findings": findings,
        "is_model_written": any(mailing.wordings[code] == shipped(kind, code) for code in samples),
        "notices": _notices(mailing, set(samples)),
    }
    return render(request, "letters/preview.html", context)


def wording(request: StaffRequest, pk: int, kind: str) -> HttpResponse:
    group, kind = get_group(request.user, pk), _kind(kind)
    others = Group.objects.led_by(request.user).filter(letters__kind=kind).exclude(pk=pk).distinct()
    source = next((other for other in others if str(other.pk) == request.GET.get("from")), None)
    form = WordingForm(request.POST or None, group, kind)
    if source and not request.POST:
        # Another group's wording is shown as if just typed, and is stored only by saving.
        form = WordingForm(form.shown_data() | wordings(source, kind), group, kind)
    if request.POST and form.is_valid():
        with transaction.atomic():
            for language, text in form.cleaned_data.items():
                reword(group, kind, language, text)
        messages.success(request, "The wording is saved.")
        return redirect("letters:preview", pk, kind)
    context = {"group": group, "kind": kind, "form": form, "others": others}
    return render(request, "letters/wording.html", context)


def _kind(name: str) -> Letter.Kind:
    if name not in Letter.Kind.values:
        raise Http404
    return Letter.Kind(name)


def _sheets(
    mailing: Mailing, members: list[Member], keep: list[str]
) -> tuple[list[Sheet], list[Finding]]:
    """Return each child's sheet, and a finding for each name that is replaced unless in `keep`."""
    checks = checks_for([member.child for member in members], mailing.by)
    sheets = []
    findings: dict[str, Finding] = {}
    for member in members:
        # A choice made for a note says nothing about a letter.
        check = NameCheck(checks[member.child.pk].finder, keep)
        sheets.append(mailing.sheet(member, check))
        findings |= {found.spelling_key: found for found in check.findings if not found.presumed}
    return sheets, list(findings.values())


def _notices(mailing: Mailing, languages: set[str]) -> list[str]:
    ours = {code for code, text in mailing.wordings.items() if text == shipped(mailing.kind, code)}
    notices = []
    if "es" in languages & ours and "en" not in ours:
        notices.append("You changed the English wording, but the Spanish is still Circledeck’s.")
    week = mailing.week if "es" in languages else None
    if week and ((week.skill and not week.skill_es) or (week.questions and not week.questions_es)):
        notices.append("This week lacks some Spanish, so those parts are in English.")
    return notices


def _mark_and_go_on(
    request: StaffRequest, kind: Letter.Kind, members: list[Member]
) -> HttpResponse:
    if kind == Letter.Kind.SLIP and "mark_sent" in request.POST:
        mark_slips_sent(members[0].group, [member.child for member in members])
    choices = {name: request.POST.getlist(name) for name in ("as", "week", "children")}
    # A key is a plain hash of a name, which a list of names would undo.
    choices["keep"] = [hide(request, key) for key in request.POST.getlist("keep")]
    return redirect(f"{request.path}?{urlencode(choices, doseq=True)}")


def _hand_over(request: StaffRequest, kind: Letter.Kind, sheets: list[Sheet]) -> HttpResponse:
    group, is_word = sheets[0].member.group, request.GET["as"] == "word"
    what = f"{kind.label.lower()}, {'as Word' if is_word else 'to print'}"
    children = [sheet.member.child.pk for sheet in sheets]
    log_access(request.user, Access.Kind.EXPORTED, children, what, group.pk)
    if not is_word:
        context = {"group": group, "kind": kind, "sheets": sheets}
        return render(request, "letters/print.html", context)
    # Loaded on first use, so that the server starts quickly and stays small.
    from sessions.letters import word

    if len(sheets) == 1:
        name, content_type = word.file_name(kind, sheets[0]), WORD_TYPE
        content = word.as_word(kind, sheets[0])
    else:
        name, content_type = f"Unzip, do not send - {kind.label}.zip", "application/zip"
        content = word.as_zip(kind, sheets)
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type, headers=headers)
