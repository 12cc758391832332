from tests.route_table.roles import ADMINISTRATORS, SPENT_LINK

PAGES = {
    "/welcome/{wrong_link}/restore/": SPENT_LINK,
    "/welcome/{wrong_link}/mend/": SPENT_LINK,
    "/settings/backups/": ADMINISTRATORS,
    "/settings/backups/place/": ADMINISTRATORS,
    "/settings/backups/elsewhere/": ADMINISTRATORS,
    "/settings/backups/now/": ADMINISTRATORS,
    "/settings/backups/passphrase/": ADMINISTRATORS,
    "/settings/backups/passphrase/new/": ADMINISTRATORS,
    "/settings/backups/passphrase/check/": ADMINISTRATORS,
}
