import pytest

from tests.hosting.laptops import Visitor, contents, database_in, mark_as_newer, refusal
from tests.server import Server, circledeck


@pytest.mark.services
def test_data_is_copied_before_each_migration_and_only_then(laptop):
    database, copies = database_in(laptop), laptop / "safety-copies"
    current = contents(database)
    # Going back one migration makes this the data of an older version.
    assert circledeck("manage", "--data", laptop, "migrate", "admin", "0002").returncode == 0
    older = contents(database)

    # A Windows code page that lacks a letter of the folder's name.
    with Server("--data", laptop, env={"PYTHONIOENCODING": "cp437"}) as server:
        Visitor(server.url).sign_in()
        server.restart()

    assert [contents(copy) for copy in sorted(copies.iterdir())] == [current, older]
    assert any("0003_logentry" in line for line in set(contents(database)) - set(older))
    assert server.output.count(str(copies).encode("cp437", "replace").decode("cp437")) == 1


def test_data_from_a_newer_version_is_refused_untouched(laptop):
    mark_as_newer(database_in(laptop))
    before = database_in(laptop).read_bytes()

    for command in [("--host", "127.0.0.1", "--port", 0, "--no-browser"), ("manage", "flush")]:
        assert "newer version" in refusal(circledeck("--data", laptop, *command))

    assert database_in(laptop).read_bytes() == before
