"""Who gets in, for every route and every action. tests/test_routes.py holds the app to it.

The records belong to one group. Its owner shares it with the co-facilitator, and not with the
colleague or the administrator.
"""

from tests.route_table import backups, demo, live, plans, questions, ratings, records, roster, staff

PAGES = (
    staff.PAGES
    | backups.PAGES
    | demo.PAGES
    | records.PAGES
    | roster.PAGES
    | live.PAGES
    | questions.PAGES
    | ratings.PAGES
    | plans.PAGES
)
