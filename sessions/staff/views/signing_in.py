from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from safeforms.once import saved
from sessions.staff import accounts, first_run, guesses, sign_ins
from sessions.staff.forms import RecoveryForm, SignInForm
from sessions.staff.models import Facilitator, StaffRequest


class SignIn(LoginView):
    template_name = "staff/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            first_run=first_run.is_first_run(), idle_minutes=settings.STAFF_IDLE_MINUTES, **kwargs
        )

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        guesses.remember_browser(self.request, response)
        self.request.session.clear_expired()
        return response

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error("__all__", "throttled"):
            response.status_code = 429
        return response


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    sign_ins.sign_out(request)
    return redirect("staff:sign-in")


@require_http_methods(["GET", "POST"])
def still_here(request: StaffRequest) -> HttpResponse:
    """staff.js asks how long is left. It posts after typing, which counts as activity."""
    left = sign_ins.seconds_left(request.session, request.user)
    return JsonResponse({"facilitator": request.user.pk, "secondsLeft": left})


@login_not_required
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request)
    if form.is_valid():
        code = accounts.reset_password(form.holder, form.cleaned_data["new_password"])
        return sign_in_and_show_code(request, form.holder, code, "Your password is changed")
    return render(request, "staff/recover.html", {"form": form})


def sign_in_and_show_code(
    request: HttpRequest, facilitator: Facilitator, code: str, heading: str
) -> HttpResponse:
    """Answers the POST itself: a redirect would mean storing the code."""
    auth.logout(request)
    auth.login(request, facilitator)
    response = render(request, "staff/recovery_code.html", {"code": code, "heading": heading})
    guesses.remember_browser(request, response)
    return saved(response)
