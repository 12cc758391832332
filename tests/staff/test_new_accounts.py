import pytest
from django.utils import timezone

from questions.models import Deck
from sessions.staff import first_run, invitations
from sessions.staff.models import Facilitator, Invitation
from tests.staff.steps import NEW_PASSWORD_TWICE, is_signed_in, new_browser, recovery_code_in

pytestmark = pytest.mark.django_db

DETAILS = {"name": "Noor Haddad", "username": "noor", **NEW_PASSWORD_TWICE}


@pytest.fixture
def invitation_path(administrator, client_of):
    response = client_of(administrator).post("/settings/facilitators/", {"name": "Noor Haddad"})
    return response.context["link"].removeprefix("http://localhost")


def test_the_first_run_link_makes_one_administrator_with_a_deck(client):
    link = first_run.first_run_path()
    response = client.post(link, DETAILS | {"time_zone": "America/Chicago"})

    noor = Facilitator.objects.get()
    assert (noor.is_superuser, noor.is_staff, noor.time_zone) == (True, True, "America/Chicago")
    assert Deck.objects.filter(owner=noor).count() == 1
    assert recovery_code_in(response.text).replace("-", "") not in str(Facilitator.objects.values())
    assert is_signed_in(client)
    assert first_run.first_run_path() is None
    assert new_browser().post(link, DETAILS | {"username": "second"}).status_code == 404


def test_without_the_link_a_visitor_is_told_where_it_is(client):
    token = first_run.first_run_path().split("/")[2]
    for response in (client.get("/sign-in/"), client.post("/welcome/guess/", DETAILS)):
        assert "choose Open in Circledeck’s small window" in response.text
        assert token not in response.text
    assert not Facilitator.objects.exists()


def test_a_time_zone_that_we_do_not_know_becomes_utc(client):
    client.post(first_run.first_run_path(), DETAILS | {"time_zone": "../Mars"})
    assert Facilitator.objects.get().time_zone == "UTC"


def test_an_invitation_makes_one_ordinary_account(client, invitation_path):
    assert 'value="Noor Haddad"' in client.get(invitation_path).text
    assert recovery_code_in(client.post(invitation_path, DETAILS | {"is_superuser": "on"}).text)
    assert not Facilitator.objects.get(username="noor").is_superuser
    assert is_signed_in(client)
    assert new_browser().post(invitation_path, DETAILS | {"username": "two"}).status_code == 404


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("username", "Administrator"),
        ("username", "two words"),
        ("username", "no\0or"),
        ("name", "N" * 81),
        ("again", "something else entirely"),
    ],
)
def test_a_mistake_keeps_the_invitation_and_what_was_typed(client, invitation_path, field, typed):
    response = client.post(invitation_path, DETAILS | {"known_as": "Ms. H", field: typed})
    assert list(response.context["form"].errors) == [field]
    assert 'value="Ms. H"' in response.text
    assert Invitation.objects.exists()


@pytest.mark.parametrize("weak", ["too short", "password123", "20262026202", "noorhaddad1"])
def test_a_weak_password_is_refused(client, weak):
    details = DETAILS | {"username": "noorhaddad", "new_password": weak, "again": weak}
    response = client.post(first_run.first_run_path(), details)
    assert list(response.context["form"].errors) == ["new_password"]


def test_an_invitation_runs_out(client, invitation_path):
    Invitation.objects.update(expires_at=timezone.now())
    assert client.get(invitation_path).status_code == 404


def test_an_invitation_can_be_canceled(client, client_of, administrator, invitation_path):
    client_of(administrator).post(f"/settings/invitations/{Invitation.objects.get().pk}/cancel/")
    assert client.get(invitation_path).status_code == 404


def test_of_two_people_who_have_the_form_open_only_one_gets_the_invitation(administrator):
    token = invitations.invite("Noor", by=administrator)
    assert [invitations.claim(token), invitations.claim(token)] == [True, False]


def test_behind_a_proxy_the_invitation_has_the_public_address(client_of, administrator, settings):
    settings.PUBLIC_URL = "https://cards.school.test"
    response = client_of(administrator).post("/settings/facilitators/", {"name": "N"}, secure=True)
    assert response.context["link"].startswith("https://cards.school.test/invitation/")
