"""The two one-time links that lead to an account: the first run's, and an invitation."""

from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sessions.staff import first_run, invitations
from sessions.staff.forms import USERNAME_TAKEN, NewAccountForm
from sessions.staff.models import Invitation
from sessions.staff.views.signing_in import sign_in_and_show_code


@login_not_required
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not first_run.token_is_valid(token):
        return first_run.dead_link(request)
    return _new_account(request, token, invitation=None)


@login_not_required
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitations.find(token)
    if invitation is None:
        return first_run.dead_link(request)
    return _new_account(request, token, invitation)


def _new_account(request: HttpRequest, token: str, invitation: Invitation | None) -> HttpResponse:
    form = NewAccountForm(request.POST or None, initial={"name": invitation and invitation.name})
    claim = invitations.claim if invitation else first_run.claim
    if form.is_valid():
        try:
            with transaction.atomic():
                if not claim(token):
                    return first_run.dead_link(request)
                facilitator, code = form.save(administrator=not invitation)
        except IntegrityError:
            form.add_error("username", USERNAME_TAKEN)
        else:
            return sign_in_and_show_code(request, facilitator, code, "Your account is ready")
    context = {"form": form, "token": token, "invitation": invitation}
    return render(request, "staff/new_account.html", context)
