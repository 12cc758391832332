"""Counting a page's queries, to show that they do not grow with the records."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

# Every few seconds a request also renews the sign-in, which is none of the page's doing.
# SQLite takes a long run of access log entries in batches.
_NOT_THE_PAGES = re.compile("django_session|SAVEPOINT|INTO .staff_access")


def count_queries(client, url):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200, url
    return sum(not _NOT_THE_PAGES.search(query["sql"]) for query in queries)
