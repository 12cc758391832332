"""The Backups page in Settings, the passphrase's sheet, and the step before the first note."""

import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from safeforms.confirming import Confirmation
from sessions.backups import daily, first_place
from sessions.backups.database import sqlite_file
from sessions.backups.files import one_writer
from sessions.backups.forms import FirstPlaceForm, ScheduleForm, TypeItBackForm
from sessions.backups.plan import BackupSchedule, change_plan, current_plan, record
from sessions.backups.snapshots import snapshots
from sessions.errors import FixableError
from sessions.staff.administrators import for_administrators
from sessions.staff.guards import request_is_local
from sessions.staff.models import StaffRequest
from sessions.staff.paper_codes import PASSPHRASE, new_code

View = Callable[[StaffRequest], HttpResponse]

TURNED_OFF = "Daily backups are off. The ones already made are still there."


def at_the_computer(view: View) -> View:
    """A backup holds everybody's children, whom being an administrator gives no sight of."""

    @for_administrators
    @wraps(view)
    def checked(request: StaffRequest) -> HttpResponse:
        if not request_is_local(request):
            raise PermissionDenied
        if not sqlite_file():
            return redirect("backups")
        try:
            # Two tabs take turns, so that neither acts on a plan that the other is changing.
            with one_writer() if request.method == "POST" else nullcontext():
                return view(request)
        except FixableError as problem:
            messages.error(request, str(problem))
            return redirect("backups")

    return checked


@for_administrators
def backups(request: StaffRequest) -> HttpResponse:
    if not sqlite_file():
        return render(request, "backups/on_postgresql.html")
    if request.method == "POST":
        return _change_schedule(request)
    first_place.forget_the_note(request)
    return _page(request, ScheduleForm(plan=current_plan()))


@at_the_computer
def _change_schedule(request: StaffRequest) -> HttpResponse:
    plan = current_plan()
    if request.POST.get("stop"):
        if _confirmation_of_stopping(request, plan).check():
            change_plan(folder="", failure="", waiting={})
            messages.success(request, TURNED_OFF)
        return redirect("backups")
    form = ScheduleForm(request.POST, plan=plan)
    if not form.is_valid():
        return _page(request, form)
    folder, keep = form.cleaned_data["folder"], form.cleaned_data["keep"]
    if form.cleaned_data.get("lock"):
        return _to_the_sheet(plan, folder, keep)
    try:
        daily.back_up_to(folder, keep, plan.passphrase if plan.locked else "")
    except FixableError as problem:
        form.add_error("folder", str(problem))
        return _page(request, form)
    if "folder" in plan.waiting:
        change_plan(waiting={})
    messages.success(request, "Backed up. From now on this happens by itself.")
    return first_place.go_on(request)


def _confirmation_of_stopping(request: StaffRequest, plan: BackupSchedule) -> Confirmation:
    return Confirmation(request, plan.folder, plan.waiting)


def _to_the_sheet(plan: BackupSchedule, folder: Path, keep: int) -> HttpResponse:
    # After a restore, or with backups turned on again, the same sheet goes on working.
    passphrase = plan.waiting.get("passphrase") or plan.passphrase or new_code(*PASSPHRASE)
    change_plan(waiting={"folder": str(folder), "keep": keep, "passphrase": passphrase})
    return redirect("new-backup-passphrase")


@at_the_computer
def choose_a_place(request: StaffRequest) -> HttpResponse:
    plan = current_plan()
    if not plan.needs_a_place:
        return first_place.go_on(request)
    form = FirstPlaceForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not plan.locked:
            return _to_the_sheet(plan, form.cleaned_data["folder"], plan.keep)
        try:
            daily.back_up_to(form.cleaned_data["folder"], plan.keep, plan.passphrase)
        except FixableError as problem:
            form.add_error(None, str(problem))
        else:
            messages.success(request, "Backed up. The sheet that you have still opens it.")
            return first_place.go_on(request)
    context = {"form": form, "plan": plan, "note": first_place.waiting_note(request)}
    return render(request, "backups/choose_a_place.html", context)


@require_POST
@for_administrators
def kept_elsewhere(request: StaffRequest) -> HttpResponse:
    answer = request.POST.get("elsewhere")
    if answer == "no":
        record(elsewhere_by="", elsewhere_since=0)
    elif answer == "yes" and sqlite_file() and current_plan().needs_a_place:
        record(elsewhere_by=str(request.user), elsewhere_since=time.time(), waiting={})
        messages.success(request, "Circledeck will not ask again. You can change this in Settings.")
    return first_place.go_on(request)


def _page(request: StaffRequest, form: ScheduleForm) -> HttpResponse:
    context = {
        "plan": form.plan,
        "form": form if request_is_local(request) else None,
        "confirmation": _confirmation_of_stopping(request, form.plan),
        "snapshots": snapshots(),
        "data_folder": settings.DATA_DIR,
    }
    return render(request, "backups/backups.html", context)


@require_POST
@for_administrators
def back_up_now(request: StaffRequest) -> HttpResponse:
    if sqlite_file() and daily.back_up_now():
        messages.success(request, "Backed up.")
    return redirect("backups")


@at_the_computer
def sheet(request: StaffRequest) -> HttpResponse:
    plan = current_plan()
    if not plan.locked:
        return redirect("backups")
    context = {"passphrase": plan.passphrase, "folder": plan.folder, "plan": plan}
    return render(request, "backups/sheet.html", context)


@at_the_computer
def new_sheet(request: StaffRequest) -> HttpResponse:
    plan = current_plan()
    if shown := request.POST.get("cancel"):
        is_waiting = shown == plan.waiting.get("passphrase")
        if is_waiting:
            change_plan(waiting={})
        # Another tab may have put it to use, and after a restore it is the one from before.
        if is_waiting and shown != plan.passphrase:
            messages.success(request, "Nothing was changed. Throw the new sheet away.")
        else:
            messages.warning(request, "Nothing was changed. Keep that sheet: backups may need it.")
        return first_place.go_on(request)
    if request.method == "POST":
        # A sheet that has been printed already stays the right one.
        if plan.folder and not plan.waiting:
            change_plan(waiting={"passphrase": new_code(*PASSPHRASE)})
        return redirect("new-backup-passphrase")
    if not plan.waiting:
        return redirect("backups")
    context = {"folder": plan.folder, **plan.waiting, "plan": plan, "is_new": True}
    return render(request, "backups/sheet.html", context)


@at_the_computer
def type_it_back(request: StaffRequest) -> HttpResponse:
    plan = current_plan()
    if not plan.waiting:
        advice = " To see which one is in use, choose Print the sheet again." if plan.locked else ""
        messages.warning(request, f"No new passphrase is waiting to be typed back.{advice}")
        return redirect("backups")
    chosen = {"folder": plan.folder, "keep": plan.keep, **plan.waiting}
    form = TypeItBackForm(request.POST or None, expected=chosen["passphrase"])
    if form.is_valid():
        try:
            daily.back_up_to(Path(chosen["folder"]), chosen["keep"], chosen["passphrase"])
        except FixableError as problem:
            form.add_error(None, f"That is right, but it is not in use yet. {problem}")
        else:
            change_plan(waiting={})
            messages.success(request, "Backed up and locked. From now on this happens by itself.")
            return first_place.go_on(request)
    return render(request, "backups/type_it_back.html", {"form": form})
