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
