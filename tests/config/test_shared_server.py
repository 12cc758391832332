from tests.server import sign_in


def test_the_shared_server_knows_the_people_that_factories_make(server, new_page, owner):
    page = new_page()
    sign_in(page, server, owner)

    page.goto(f"{server.url}/settings/")

    assert page.input_value("[name=name]") == owner.name
