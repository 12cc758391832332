import pytest

from tests.factories import ResponseFactory


@pytest.fixture
def search(client_of, owner, group):
    ResponseFactory(session__group=group, child=group.current_children()[0], jot="Tía’s giraffes")
    return lambda q, at="/search/": client_of(owner).post("/find/", {"at": at, "q": q})


def test_only_the_same_account_can_read_a_search(search, client_of, owner, colleague):
    address = search("tía giraffes").url

    mine, theirs = (client_of(each).get(address) for each in (owner, colleague))

    assert mine.context["form"]["q"].value() == "tía giraffes"
    assert len(mine.context["results"]) == 1
    assert "giraffes" not in theirs.text


def test_an_address_does_not_give_the_length_of_a_name(search):
    assert len(search("Al").url) == len(search("Maximiliana Okonkwo").url)


@pytest.mark.parametrize("at", ["", "//example.test/", "https://example.test/search/", "search"])
def test_a_search_leads_only_to_a_page_of_ours(search, at):
    assert search("giraffes", at).status_code == 400


@pytest.mark.parametrize("path", ["/search/", "/children/", "/admin/questions/question/"])
def test_odd_words_and_damaged_addresses_still_give_the_page(search, client_of, owner, path):
    typed = [search(words, path).url for words in ("", "~", "\0", "a\0b", "é" * 9000)]
    damaged = [f"{path}?q={value}" for value in ("~", "~a", "~é", "~" + "A" * 64)]

    assert {client_of(owner).get(each).status_code for each in typed + damaged} == {200}
    assert max(map(len, typed)) < 1000
