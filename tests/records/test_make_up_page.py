from sessions.records.home.consent import consent_notice
from sessions.records.make_ups.missed import make_up_asked
from tests.factories import SessionFactory
from tests.reports.autumn import meet


def test_a_running_session_is_not_passed_off_as_the_make_up(client_of, owner, group):
    meet(group, 10, 7, absent=["Theo"])
    client, url = client_of(owner), f"/groups/{group.pk}/make-up/2025-10-07/"
    assert "Start the make-up" in client.get(url).text

    SessionFactory(group=group, ended_at=None)

    page = client.get(url).text
    assert "Start the make-up" not in page
    assert "a session running" in page


def test_a_make_up_speaks_only_of_the_consent_of_those_who_are_coming(owner, group):
    meet(group, 10, 7, absent=["Theo"])
    make_up = make_up_asked(group, {"makes_up_for": "2025-10-07"})

    assert list(consent_notice(owner, group, make_up).missing.values()) == ["Theo"]
    assert len(consent_notice(owner, group, None).missing) == 3
