from tests.route_table.roles import ADMINISTRATORS, ANY_STAFF, SPENT_LINK, THIS_COMPUTER

PAGES = {
    "/sign-in/": THIS_COMPUTER,
    "/sign-out/": THIS_COMPUTER,
    "/forgot-password/": THIS_COMPUTER,
    "/invitation/{invitation_link}/": THIS_COMPUTER,
    "/welcome/{wrong_link}/": SPENT_LINK,
    "/help/": THIS_COMPUTER,
    "/help/guide/groups.md": THIS_COMPUTER,
    "/find/": ANY_STAFF,
    "/still-here/": ANY_STAFF,
    "/settings/": ANY_STAFF,
    "/settings/password/": ANY_STAFF,
    "/settings/recovery-code/": ANY_STAFF,
    "/settings/school/": ADMINISTRATORS,
    "/settings/facilitators/": ADMINISTRATORS,
    "/settings/facilitators/{owner}/": ADMINISTRATORS,
    "/settings/facilitators/{owner}/deactivate/": ADMINISTRATORS,
    "/settings/invitations/{invitation}/cancel/": ADMINISTRATORS,
}
