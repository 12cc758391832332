from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sessions.paperwork.attendance.services import enter_paper_session
from sessions.paperwork.corrections.make_ups import release_make_ups
from sessions.paperwork.make_ups.forms import MakeUpForm
from sessions.plans import services
from sessions.plans.services import lock
from sessions.records.missed import make_up_asked
from sessions.records.phrasing import day as in_words
from sessions.roster.access import get_group
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest


@transaction.atomic
def make_up(request: StaffRequest, pk: int, day: str) -> HttpResponse:
    group = get_group(request.user, pk)
    if request.method == "POST":
        lock(pk)
    query = {"makes_up_for": day, "child": request.GET.get("child", "")}
    if not (asked := make_up_asked(group, query)):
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


@require_POST
@transaction.atomic
def undo_missed(request: StaffRequest, pk: int) -> HttpResponse:
    """Take back a skip or a cancellation. It is here because its make-ups' notes may change."""
    group = get_group(request.user, pk)
    lock(pk)
    dates = {str(each.pk): each for each in group.missed_meetings.all()}
    if missed := dates.get(request.POST.get("missed", "")):
        services.undo_missed(missed)
        messages.success(request, f"The date is no longer {missed.kind}.")
        for held_on in release_make_ups(group, request.user):
            messages.info(request, f"The make-up of {in_words(held_on)} now counts on its own day.")
    else:
        messages.info(request, "That has been undone already.")
    return redirect("plans:plan", pk)
