from tests.route_table.roles import ANY_STAFF, GROUP_OWNER, LEADERS

PAGES = {
    "/children/": ANY_STAFF,
    "/groups/class-list/": ANY_STAFF,
    "/groups/class-list/read/": ANY_STAFF,
    "/groups/{group}/class-list/": LEADERS,
    "/groups/ended/": ANY_STAFF,
    "/groups/{group}/others-ended/": LEADERS,
    "/groups/{group}/consent/": LEADERS,
    "/groups/{group}/children/{child}/undo/": LEADERS,
    "/groups/{group}/refused-words/": LEADERS,
    "/groups/{group}/refused-words/delete/": GROUP_OWNER,
    "/groups/{group}/letters/": LEADERS,
    "/groups/{group}/letters/certificate/": LEADERS,
    "/groups/{group}/letters/slip/wording/": LEADERS,
}
