from copy import copy

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect, render

from safeforms.once import saved
from sessions.staff import accounts
from sessions.staff.forms import ChangePasswordForm, CurrentPasswordForm, ProfileForm
from sessions.staff.models import StaffRequest


def profile(request: StaffRequest) -> HttpResponse:
    # A copy, because a form writes even rejected values into its instance.
    form = ProfileForm(request.POST or None, instance=copy(request.user))
    if form.is_valid():
        # Only these fields, so that a deactivation at the same moment is not written over.
        form.instance.save(update_fields=form.Meta.fields)
        messages.success(request, "Your details are saved.")
        return redirect("staff:settings")
    context = {"form": form, "idle_minutes": settings.STAFF_IDLE_MINUTES}
    return render(request, "staff/settings.html", context)


def change_password(request: StaffRequest) -> HttpResponse:
    form = ChangePasswordForm(request, request.user)
    if form.is_valid():
        request.user.set_password(form.cleaned_data["new_password"])
        request.user.save(update_fields=["password"])
        update_session_auth_hash(request, request.user)
        messages.success(request, "Your password is changed. Other browsers are signed out.")
        return redirect("staff:settings")
    return render(request, "staff/change_password.html", {"form": form})


def new_recovery_code(request: StaffRequest) -> HttpResponse:
    form = CurrentPasswordForm(request, request.user)
    if form.is_valid():
        code = accounts.new_recovery_code(request.user)
        context = {"code": code, "heading": "Your old code no longer works"}
        return saved(render(request, "staff/recovery_code.html", context))
    return render(request, "staff/new_recovery_code.html", {"form": form})
