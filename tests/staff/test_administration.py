import pytest
from django.core.exceptions import PermissionDenied

from safeforms.confirming import FIELD
from sessions.staff import accounts, invitations
from sessions.staff.models import Facilitator, School
from tests.safeforms.pages import filled, submit
from tests.staff.steps import is_signed_in, sign_in

ACCOUNTS_IN_ADMIN = "/admin/staff/facilitator/"


@pytest.fixture
def office(client_of, administrator):
    return client_of(administrator)


def change(office, facilitator, what):
    if what == "deactivate":
        address = f"/settings/facilitators/{facilitator.pk}/deactivate/"
        return office.post(address, filled(office.get(address), FIELD))
    return office.post(f"/settings/facilitators/{facilitator.pk}/", {"change": what})


def test_a_facilitator_edits_their_own_details_and_nothing_else(client_of, owner):
    details = {"name": "<b>Ona</b>", "credentials": "LPC", "time_zone": "Europe/Madrid"}
    response = submit(client_of(owner), "/settings/", details | {"is_superuser": "on"}, follow=True)
    assert Facilitator.objects.filter(is_superuser=False, **details).get() == owner
    assert "<b>" not in response.text


def test_bad_details_are_explained_and_not_saved(client_of, owner):
    response = submit(client_of(owner), "/settings/", {"name": "O\0", "time_zone": "Mars/Base"})
    assert set(response.context["form"].errors) == {"name", "time_zone"}


def test_an_administrator_sets_the_schools_details(office):
    details = {"name": "Elm Street", "concern_procedure": "Tell Ada.", "concern_phone": "x204"}
    for years in (3, 7, 10**30, 0):
        submit(office, "/settings/school/", details | {"retention_years": years})
    assert School.objects.filter(retention_years=7, **details).get() == School.current()


def test_other_facilitators_cannot_administer(client_of, owner, colleague):
    laptop = client_of(owner)
    for page in (
        "/settings/school/",
        "/settings/facilitators/",
        f"/settings/facilitators/{colleague.pk}/",
        "/settings/invitations/1/cancel/",
        ACCOUNTS_IN_ADMIN,
    ):
        for response in (laptop.get(page), laptop.post(page, {"name": "N", "change": "promote"})):
            assert response.status_code == 403
            assert "Your account cannot open this page." in response.text


def test_deactivating_ends_sign_ins_for_good_and_reactivating_allows_new_ones(
    office, client, client_of, owner
):
    left_open = client_of(owner)
    change(office, owner, "deactivate")
    assert sign_in(client, "owner").status_code == 200
    change(office, owner, "reactivate")
    assert not is_signed_in(left_open)
    assert sign_in(client, "owner").status_code == 302


@pytest.mark.parametrize("removal", ["demote", "deactivate"])
def test_a_former_administrator_loses_their_pages_and_invitations(
    office, client_of, owner, removal
):
    laptop = client_of(owner)
    change(office, owner, "promote")
    laptop.post("/settings/facilitators/", {"name": "A friend"})
    assert invitations.waiting().count() == 1
    change(office, owner, removal)
    assert laptop.get("/settings/facilitators/").status_code != 200
    assert not invitations.waiting()


def test_one_administrator_always_remains(office, administrator, owner):
    assert change(office, administrator, "demote").status_code == 404
    accounts.set_administrator(owner, True, by=administrator)
    accounts.set_administrator(administrator, False, by=owner)
    with pytest.raises(PermissionDenied):
        accounts.set_active(owner, False, by=administrator)


def test_the_django_admin_lists_accounts_without_their_secrets(office, owner):
    accounts.new_recovery_code(owner)
    for page in (ACCOUNTS_IN_ADMIN, f"{ACCOUNTS_IN_ADMIN}{owner.pk}/change/"):
        text = office.get(page).text
        assert "Ona Reyes" in text
        assert owner.recovery_digest not in text
        assert owner.password[-8:] not in text
    assert "Ona Reyes" in office.get(ACCOUNTS_IN_ADMIN, {"q": "ona"}).text
    assert office.get(ACCOUNTS_IN_ADMIN, {"password__startswith": "m"}).status_code == 400


@pytest.mark.parametrize("page", ["add/", "{}/change/", "{}/password/", "{}/delete/"])
def test_the_django_admin_changes_no_account(office, owner, page):
    before = list(Facilitator.objects.order_by("pk").values())
    takeover = {"username": "x", "password1": "taken over", "password2": "taken over", "post": "y"}
    office.post(ACCOUNTS_IN_ADMIN + page.format(owner.pk), takeover)
    assert list(Facilitator.objects.order_by("pk").values()) == before


def test_the_django_admin_uses_our_password_pages(client, office):
    assert client.get("/admin/").url == "/sign-in/?next=/admin/"
    assert client.post("/admin/login/?next=/admin/").url == "/sign-in/?next=/admin/"
    assert office.get("/admin/password_change/").url == "/settings/password/"
    assert office.get("/admin/auth/group/").status_code == 404
