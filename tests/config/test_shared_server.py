from tests.factories import GroupFactory
from tests.live.clients import Screen
from tests.live.rooms import Running
from tests.server import sign_in


def test_the_shared_server_knows_the_people_that_factories_make(server, new_page, owner):
    page = new_page()
    sign_in(page, server, owner)

    page.goto(f"{server.url}/settings/")

    assert page.input_value("[name=name]") == owner.name


def test_a_server_that_a_test_starts_deals_the_same_cards_as_the_test(server, owner):
    here, there = (Running(GroupFactory(owner=owner, children=["Maya", "Theo"])) for _ in range(2))

    with Screen(server.url + there.table_screen().path) as table:
        assert table.do("step", step="play")["ok"]

    assert there.state() == here.deal().state()
