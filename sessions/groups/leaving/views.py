"""The page on which an administrator closes an account, or hands over a closed one's groups."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from safeforms.confirming import Confirmation
from sessions.groups.leaving.holdings import Holdings, holdings_of
from sessions.groups.leaving.services import close_account
from sessions.roster.access import colleagues_of
from sessions.staff.accounts import lock_accounts
from sessions.staff.administrators import for_administrators
from sessions.staff.models import Facilitator, StaffRequest

NOBODY = "nobody"


class SuccessorForm(forms.Form):
    successor = forms.ChoiceField(
        label="Who takes over?",
        widget=forms.RadioSelect,
        error_messages={
            "required": "Choose who takes over.",
            "invalid_choice": "That choice is no longer possible. Choose who takes over.",
        },
    )

    def __init__(
        self, data: QueryDict | None, leaver: Facilitator, holdings: Holdings, by: Facilitator
    ) -> None:
        super().__init__(data, label_suffix="")
        self.colleagues = {str(each.pk): each for each in colleagues_of(leaver)}
        choices = [
            (pk, f"{each} ({'you' if each == by else each.username})")
            for pk, each in self.colleagues.items()
        ]
        if leaver.is_active and not holdings.needs_a_successor:
            choices.append((NOBODY, "Nobody for now"))
        self.fields["successor"].choices = choices  # type: ignore[attr-defined]
        if not holdings.groups:
            del self.fields["successor"]

    @property
    def chosen(self) -> Facilitator | None:
        return self.colleagues.get(self.cleaned_data.get("successor", NOBODY))


@for_administrators
def deactivate(request: StaffRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        return _page(request, pk, None)
    with transaction.atomic():
        lock_accounts()
        return _page(request, pk, request.POST)


def _page(request: StaffRequest, pk: int, data: QueryDict | None) -> HttpResponse:
    leaver = get_object_or_404(Facilitator.objects.exclude(pk=request.user.pk), pk=pk)
    holdings = holdings_of(leaver)
    form = SuccessorForm(data, leaver, holdings, request.user)
    counted = vars(holdings) | {"groups": [group.pk for group in holdings.groups]}
    confirmation = Confirmation(request, leaver.is_active, counted)
    if not (confirmation.check() and form.is_valid()):
        context = {
            "leaver": leaver,
            "holdings": holdings,
            "form": form,
            "confirmation": confirmation,
        }
        return render(request, "groups/leaving/deactivate.html", context)
    done = [f"{leaver} is signed out and can no longer sign in."] if leaver.is_active else []
    if form.chosen:
        done.append(f"The groups now belong to {form.chosen}. Please tell them.")
    close_account(leaver, form.chosen, by=request.user)
    messages.success(request, " ".join(done))
    return redirect("staff:facilitators")
