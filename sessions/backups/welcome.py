"""The two ways to get records back from the welcome page: a backup, and a snapshot."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from safeforms.once import saved
from sessions.backups.database import sqlite_file
from sessions.backups.erasures import erase_again
from sessions.backups.files import one_writer
from sessions.backups.forms import RestoreForm
from sessions.backups.plan import current_plan, record
from sessions.backups.restore import PassphraseError, Restored, restore_backup
from sessions.backups.snapshots import snapshots
from sessions.backups.upgrade import bring_up_to_date
from sessions.errors import FixableError
from sessions.staff import first_run


@login_not_required
def restore(request: HttpRequest, token: str) -> HttpResponse:
    is_post, database = request.method == "POST", sqlite_file()
    # Two tabs take turns, and the second finds the link spent.
    with one_writer() if is_post else nullcontext():
        if not first_run.token_is_valid(token):
            return first_run.dead_link(request)
        form = RestoreForm(request.POST, request.FILES) if is_post else RestoreForm()
        if database and form.is_valid():
            sent = form.cleaned_data
            try:
                restored = restore_backup(
                    sent["backup"], database, sent["passphrase"], erased=form.erased
                )
                return _finish(request, restored)
            except PassphraseError as problem:
                form.add_error("passphrase", f"{problem} Choose the file again, too.")
            except FixableError as problem:
                form.add_error("backup", str(problem))
    return _page(request, token, form)


@login_not_required
def mend(request: HttpRequest, token: str) -> HttpResponse:
    is_post, database = request.method == "POST", sqlite_file()
    with one_writer() if is_post else nullcontext():
        if not first_run.token_is_valid(token):
            return first_run.dead_link(request)
        if not (is_post and database):
            return redirect("staff:first-run", token)
        try:
            return _finish(request, _restore_a_snapshot(database))
        except FixableError as problem:
            return _page(request, token, RestoreForm(), problem=str(problem))


def _restore_a_snapshot(database: Path) -> Restored:
    """Restore the newest that is sound. Whatever damaged the database may have reached some."""
    why = "There is none."
    for snapshot in snapshots():
        try:
            with snapshot.file.open("rb") as file:
                restored = restore_backup(file, database, is_a_snapshot=True)
            if current_plan().last_daily > snapshot.made_at.timestamp():
                # The folder has newer work. Under a new tag, its backups are never deleted.
                record(installation="mended")
            return replace(restored, made_at=snapshot.made_at)
        except OSError:
            why = "It cannot be read."
        except FixableError as problem:
            why = str(problem)
    raise FixableError(f"No copy on this computer could be used. {why}")


def _finish(request: HttpRequest, restored: Restored) -> HttpResponse:
    bring_up_to_date()
    if first_run.is_first_run():
        raise FixableError("That backup was made before anybody had an account.")
    context = {"restored": restored, "erased": erase_again(), "plan": current_plan()}
    return saved(render(request, "backups/restored.html", context))


def _page(request: HttpRequest, token: str, form: RestoreForm, problem: str = "") -> HttpResponse:
    context = {"form": form if sqlite_file() else None, "token": token, "problem": problem}
    return render(request, "backups/restore.html", context)
