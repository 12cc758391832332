"""Everybody reads the school's calendar. It moves colleagues' plans, so administrators set it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from sessions.plans.days_off.forms import DaysOffForm, SchoolYearForm
from sessions.plans.days_off.services import changing_the_calendar
from sessions.plans.models import DaysOff, Plan, SchoolYear
from sessions.plans.school_calendar import SchoolCalendar
from sessions.staff.administrators import for_administrators
from sessions.staff.models import StaffRequest


@require_safe
def school_calendar(request: StaffRequest) -> HttpResponse:
    return _page(request)


@require_POST
@for_administrators
def set_year(request: StaffRequest) -> HttpResponse:
    form = SchoolYearForm(request.POST, prefix="year")
    if not form.is_valid():
        return _page(request, year_form=form)
    with changing_the_calendar() as moved:
        form.replaced().delete()
        form.save()
    return _done(request, "The school year is saved.", moved)


@require_POST
@for_administrators
def add_days_off(request: StaffRequest) -> HttpResponse:
    form = DaysOffForm(request.POST)
    if not form.is_valid():
        return _page(request, days_form=form)
    with changing_the_calendar() as moved:
        form.save()
    return _done(request, "The days off are added.", moved)


@require_POST
@for_administrators
def remove(request: StaffRequest) -> HttpResponse:
    with changing_the_calendar() as moved:
        for name, model in (("year", SchoolYear), ("days_off", DaysOff)):
            for each in model.objects.all():
                if str(each.pk) == request.POST.get(name):
                    each.delete()
    return _done(request, "That is off the calendar.", moved)


def _done(request: StaffRequest, what: str, moved: list[Plan]) -> HttpResponse:
    if moved:
        what += (
            f" Weeks moved in {len(moved)} plan{pluralize(moved)}, "
            "so slips and calendar files from before now are out of date."
        )
    messages.success(request, what)
    return redirect("plans:school-calendar")


def _page(request: StaffRequest, **forms: DaysOffForm | SchoolYearForm) -> HttpResponse:
    calendar = SchoolCalendar.load()
    began, days_off = calendar.year_began(timezone.localdate()), list(DaysOff.objects.all())
    context = {
        "years": calendar.years,
        "days_off": [each for each in days_off if each.last >= began],
        "earlier": [each for each in days_off if each.last < began],
        "year_form": SchoolYearForm(prefix="year"),
        "days_form": DaysOffForm(),
    }
    return render(request, "plans/school_calendar.html", context | forms)
