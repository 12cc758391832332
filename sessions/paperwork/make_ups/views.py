from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from sessions.paperwork.attendance.services import enter_paper_session
from sessions.paperwork.make_ups.forms import MakeUpForm
from sessions.records.missed import make_up_asked
from sessions.roster.access import get_group
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


@transaction.atomic
def make_up(request: StaffRequest, pk: int, day: str) -> HttpResponse:
    group = get_group(request.user, pk)
    if not (asked := make_up_asked(group, {"makes_up_for": day})):
        raise Http404
    form = MakeUpForm(request.POST or None, group, request.user, asked)
    if form.is_valid():
        session = enter_paper_session(
            group, form.present(), makes_up_for=asked.day, **form.details()
        )
        return redirect("paperwork:after-session", session.pk)
    log_access(request.user, Access.Kind.VIEWED, form.names, "a missed session", group.pk)
    running = group.sessions.filter(ended_at=None).first()
    context = {"group": group, "day": asked.day, "form": form, "running": running}
    return render(request, "paperwork/make_ups/page.html", context)
