"""The two one-time links that lead to an account: the first run's, and an invitation."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sessions.staff import first_run, invitations
from sessions.staff.forms import USERNAME_TAKEN, NewAccountForm
from sessions.staff.views.signing_in import sign_in_and_show_code


@login_not_required
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not first_run.token_is_valid(token):
        return first_run.dead_link(request)
    form = NewAccountForm(request.POST or None)
    made = _make_account(request, form, lambda: first_run.claim(token), administrator=True)
    return made or render(request, "staff/first_run.html", {"form": form, "token": token})


@login_not_required
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitations.find(token)
    if invitation is None:
        return first_run.dead_link(request)
    form = NewAccountForm(request.POST or None, initial={"name": invitation.name})
    made = _make_account(request, form, lambda: invitations.claim(token), administrator=False)
    return made or render(request, "staff/invited.html", {"form": form, "invitation": invitation})


def _make_account(
    request: HttpRequest, form: NewAccountForm, claim: Callable[[], bool], *, administrator: bool
) -> HttpResponse | None:
    """None if the form is to be shown."""
    if not form.is_valid():
        return None
    try:
        with transaction.atomic():
            if not claim():
                return first_run.dead_link(request)
            facilitator, code = form.save(administrator=administrator)
    except IntegrityError:
        form.add_error("username", USERNAME_TAKEN)
        return None
    return sign_in_and_show_code(request, facilitator, code, "Your account is ready")
