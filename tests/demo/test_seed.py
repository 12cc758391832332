import pytest

from tests.hosting.laptops import query
from tests.server import Server


@pytest.mark.services
def test_a_demo_that_a_test_starts_deals_by_the_tests_seed(tmp_path):
    def deal_in(folder, **env):
        with Server("demo", "--data", tmp_path / folder, env=env):
            (database,) = (tmp_path / folder).glob("**/circledeck.sqlite3")
        return query(database, "SELECT state FROM live_match WHERE NOT finished")

    assert deal_in("one") == deal_in("two") != deal_in("unseeded", CIRCLEDECK_SEED="")
