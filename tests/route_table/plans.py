from tests.route_table.roles import LEADERS

PAGES = {
    "/groups/{group}/plan/": LEADERS,
    "/groups/{group}/plan/new/": LEADERS,
    "/groups/{group}/plan/remove/": LEADERS,
    "/groups/{group}/plan/add-week/": LEADERS,
    "/groups/{group}/plan/undo/": LEADERS,
    "/groups/{group}/plan/copy/": LEADERS,
    "/groups/{group}/plan/calendar.ics": LEADERS,
    "/weeks/{week}/": LEADERS,
    "/weeks/{week}/date/": LEADERS,
    "/weeks/{week}/remove/": LEADERS,
}
