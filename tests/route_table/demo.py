from tests.route_table.roles import SPENT_LINK

PAGES = {
    "/welcome/{wrong_link}/look-around/": SPENT_LINK,
    "/demo/{wrong_link}/": SPENT_LINK,
}
