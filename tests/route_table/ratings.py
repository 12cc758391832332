from tests.route_table.roles import LEADERS

PAGES = {
    "/groups/{group}/ratings/": LEADERS,
    "/groups/{group}/ratings/items/": LEADERS,
    "/groups/{group}/ratings/begin/": LEADERS,
    "/groups/{group}/ratings/teacher/before/": LEADERS,
    "/groups/{group}/ratings/parent/after/sheets/": LEADERS,
    "/groups/{group}/results/": LEADERS,
}
