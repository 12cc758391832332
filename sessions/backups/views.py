from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sessions.backups import daily
from sessions.backups.database import sqlite_file
from sessions.backups.forms import RestoreForm, ScheduleForm
from sessions.backups.restore import restore_backup
from sessions.backups.upgrade import bring_up_to_date
from sessions.errors import FixableError
from sessions.staff import first_run
from sessions.staff.administrators import for_administrators
from sessions.staff.guards import request_is_local
from sessions.staff.models import StaffRequest


@for_administrators
def backups(request: StaffRequest) -> HttpResponse:
    if not sqlite_file():
        return render(request, "backups/on_postgresql.html")
    # A backup holds everybody's children, whom being an administrator gives no sight of.
    at_the_computer = request_is_local(request)
    if request.method == "POST" and not at_the_computer:
        raise PermissionDenied
    plan = daily.current_plan()
    if request.POST.get("stop"):
        daily.change_plan(folder="", failure="")
        messages.success(request, "Daily backups are off. The ones already made are still there.")
        return redirect("backups")
    form = ScheduleForm(request.POST or None, initial={"folder": plan.folder, "keep": plan.keep})
    if form.is_valid():
        try:
            daily.back_up_to(form.cleaned_data["folder"], form.cleaned_data["keep"])
        except FixableError as problem:
            form.add_error("folder", str(problem))
        else:
            messages.success(request, "Backed up. From now on this happens every day by itself.")
            return redirect("backups")
    context = {
        "plan": plan,
        "form": form if at_the_computer else None,
        "data_folder": settings.DATA_DIR,
    }
    return render(request, "backups/backups.html", context)


@require_POST
@for_administrators
def back_up_now(request: StaffRequest) -> HttpResponse:
    plan = daily.current_plan()
    if plan.folder and sqlite_file():
        try:
            daily.back_up_to(Path(plan.folder), plan.keep)
        except FixableError as problem:
            daily.change_plan(failure=str(problem))
        else:
            messages.success(request, "Backed up.")
    return redirect("backups")


@login_not_required
def restore(request: HttpRequest, token: str) -> HttpResponse:
    if not first_run.token_is_valid(token):
        context = {"first_run": first_run.is_first_run()}
        return render(request, "staff/dead_link.html", context, status=404)
    database = sqlite_file()
    form = RestoreForm(request.POST, request.FILES) if request.method == "POST" else RestoreForm()
    if database and form.is_valid():
        try:
            restore_backup(form.cleaned_data["backup"], database)
            bring_up_to_date()
        except FixableError as problem:
            form.add_error("backup", str(problem))
        else:
            if first_run.is_first_run():
                form.add_error("backup", "That backup was made before anybody had an account.")
            else:
                return render(request, "backups/restored.html")
    page = {"form": form if database else None, "token": token}
    return render(request, "backups/restore.html", page)
