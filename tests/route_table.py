"""Who gets in, for every route and every action. tests/test_routes.py holds the app to it.

The records belong to one group. Its owner shares it with the co-facilitator, and not with the
colleague or the administrator. The link in a tablet's address is always the seat's own.
"""

ROLES = (
    *("anonymous", "waiting device", "seat", "another seat", "table screen"),
    *("owner", "co-facilitator", "colleague", "administrator", "owner on plain Wi-Fi"),
)


def _rule(outcomes):
    return dict(zip(ROLES, outcomes.split(), strict=True))


# "in" is served, "ask" is sent to sign in, and "no" is a socket that is not accepted.
# fmt: off
#                         anon wait seat other table | owner co  colleague admin | Wi-Fi
ANY_DEVICE =      _rule("in   in   in   in    in      in    in  in        in      in ")
THIS_COMPUTER =   _rule("in   in   in   in    in      in    in  in        in      403")
ANY_STAFF =       _rule("ask  ask  ask  ask   ask     in    in  in        in      403")
LEADERS =         _rule("ask  ask  ask  ask   ask     in    in  404       404     403")
GROUP_OWNER =     _rule("ask  ask  ask  ask   ask     in    403 404       404     403")
DECK_OWNER =      _rule("ask  ask  ask  ask   ask     in    404 404       404     403")
ADMINISTRATORS =  _rule("ask  ask  ask  ask   ask     403   403 403       in      403")
FORBIDDEN =       _rule("ask  ask  ask  ask   ask     403   403 403       403     403")
NOT_THERE =       _rule("ask  ask  ask  ask   ask     404   404 404       404     403")
SPENT_LINK =      _rule("404  404  404  404   404     404   404 404       404     403")
DEAD_SEAT_LINK =  _rule("404  404  404  404   404     404   404 404       404     404")
HOME =            _rule("ask  ask  ask  ask   ask     in    in  in        in      join")
TO_SIGN_IN =      _rule("ask  ask  ask  ask   ask     ask   ask ask       ask     403")
LEADERS_SOCKET =  _rule("no   no   no   no    no      in    in  no        no      no ")
NO_SOCKET =       _rule("no   no   no   no    no      no    no  no        no      no ")
# fmt: on

PAGES = {
    # Accounts and hosting
    "/sign-in/": THIS_COMPUTER,
    "/sign-out/": THIS_COMPUTER,
    "/forgot-password/": THIS_COMPUTER,
    "/invitation/{invitation_link}/": THIS_COMPUTER,
    "/welcome/{wrong_link}/": SPENT_LINK,
    "/welcome/{wrong_link}/restore/": SPENT_LINK,
    "/still-here/": ANY_STAFF,
    "/settings/": ANY_STAFF,
    "/settings/password/": ANY_STAFF,
    "/settings/recovery-code/": ANY_STAFF,
    "/settings/school/": ADMINISTRATORS,
    "/settings/facilitators/": ADMINISTRATORS,
    "/settings/facilitators/{owner}/": ADMINISTRATORS,
    "/settings/invitations/{invitation}/cancel/": ADMINISTRATORS,
    "/settings/backups/": ADMINISTRATORS,
    "/settings/backups/now/": ADMINISTRATORS,
    # Groups and children
    "/": HOME,
    "/groups/new/": ANY_STAFF,
    "/groups/preview-names/": ANY_STAFF,
    "/groups/{group}/": LEADERS,
    "/groups/{group}/edit/": LEADERS,
    "/groups/{group}/children/": LEADERS,
    "/groups/{group}/children/join/": LEADERS,
    "/groups/{group}/children/{child}/remove/": LEADERS,
    "/groups/{group}/share/": GROUP_OWNER,
    "/groups/{group}/archive/": GROUP_OWNER,
    "/groups/{group}/bring-back/": GROUP_OWNER,
    "/groups/{group}/hand-over/": GROUP_OWNER,
    "/children/{child}/": LEADERS,
    "/children/{child}/settings/": LEADERS,
    "/children/{child}/goals/new/": LEADERS,
    "/children/{child}/erase/": LEADERS,
    "/goals/{goal}/": LEADERS,
    "/goals/{goal}/close/": LEADERS,
    # Records
    "/groups/{group}/paper-session/": LEADERS,
    "/sessions/{session}/": LEADERS,
    "/sessions/{session}/add/{child}/": LEADERS,
    "/sessions/{session}/after/": LEADERS,
    "/sessions/{session}/attendance/": LEADERS,
    "/sessions/{session}/read/": LEADERS,
    "/sessions/{session}/summary/": LEADERS,
    "/sessions/{session}/remove/": LEADERS,
    "/sessions/{session}/private/": LEADERS,
    "/sessions/{session}/flag/": LEADERS,
    "/sessions/{session}/notes/{child}/": LEADERS,
    "/sessions/{session}/notes/{child}/save/": LEADERS,
    "/sessions/{session}/notes/{child}/sign/": LEADERS,
    "/sessions/{session}/notes/{child}/addendum/save/": LEADERS,
    "/sessions/{session}/notes/{child}/addendum/sign/": LEADERS,
    "/sessions/{session}/notes/{child}/private/": LEADERS,
    "/sessions/{session}/notes/{child}/export/": LEADERS,
    "/responses/{response}/": LEADERS,
    "/quick-notes/{quick_note}/": LEADERS,
    "/tries/{goal_try}/remove/": LEADERS,
    "/concerns/{concern}/": LEADERS,
    "/concerns/{concern}/save/": LEADERS,
    "/concerns/{concern}/close/": LEADERS,
    "/children/{child}/export/": LEADERS,
    "/children/{child}/records-request/": LEADERS,
    "/children/{child}/copied/": LEADERS,
    "/children/{child}/charts-printed/": LEADERS,
    # These show each facilitator their own records only.
    "/search/?q=giraffes": ANY_STAFF,
    "/reports/": ANY_STAFF,
    "/reports/principal/": ANY_STAFF,
    "/reports/service-log.csv": ANY_STAFF,
    "/access-log/": ANY_STAFF,
    "/retention/": ANY_STAFF,
    "/finish-erasing/": ANY_STAFF,
    # Live play
    "/groups/{group}/start/": LEADERS,
    "/groups/{group}/start/questions/": LEADERS,
    "/groups/{group}/start/length/": LEADERS,
    "/console/{room}/seats/{seat}/": LEADERS,
    "/console/{room}/responses/": LEADERS,
    "/console/{room}/responses/{live_response}/": LEADERS,
    "/console/{room}/concerns/{live_concern}/": LEADERS,
    "/console/{room}/ask/": LEADERS,
    "/console/{room}/note/": LEADERS,
    "/console/{room}/game/": LEADERS,
    "/console/{room}/room/": LEADERS,
    "/console/{room}/help/": LEADERS,
    "/console/{room}/wrap-up/": LEADERS,
    "/join/": ANY_DEVICE,
    "/join/{code}/": ANY_DEVICE,
    "/check/": ANY_DEVICE,
    "/goodbye/": ANY_DEVICE,
    # Decks
    "/decks/": ANY_STAFF,
    "/decks/import/": ANY_STAFF,
    "/decks/import/preview/": ANY_STAFF,
    "/decks/cards/draft/": ANY_STAFF,
    "/decks/cards/{card}/": DECK_OWNER,
    "/decks/{deck}/": DECK_OWNER,
    "/decks/{deck}/edit/": DECK_OWNER,
    "/decks/{deck}/copy/": DECK_OWNER,
    "/decks/{deck}/share/": DECK_OWNER,
    "/decks/{deck}/print/": DECK_OWNER,
    "/decks/{deck}/export.csv": DECK_OWNER,
    # The Django admin
    "/admin/": ANY_STAFF,
    "/admin/login/": TO_SIGN_IN,
    "/admin/logout/": TO_SIGN_IN,
    "/admin/password_change/": ANY_STAFF,
    "/admin/password_change/done/": ANY_STAFF,
    "/admin/jsi18n/": ANY_STAFF,
    "/admin/autocomplete/?app_label=questions&model_name=deck&field_name=owner": ADMINISTRATORS,
    "/admin/r/{child_type}/{child}/": NOT_THERE,
    "/admin/roster/child/": NOT_THERE,
    "/admin/questions/": ANY_STAFF,
    "/admin/questions/deck/": ANY_STAFF,
    "/admin/questions/deck/add/": ANY_STAFF,
    "/admin/questions/deck/{deck}/": ANY_STAFF,  # Only a redirect to the next.
    "/admin/questions/deck/{deck}/change/": DECK_OWNER,
    "/admin/questions/deck/{deck}/history/": DECK_OWNER,
    "/admin/questions/deck/{deck}/delete/": DECK_OWNER,
    "/admin/questions/question/": ANY_STAFF,
    "/admin/questions/question/add/": ANY_STAFF,
    "/admin/questions/question/{card}/": ANY_STAFF,
    "/admin/questions/question/{card}/change/": DECK_OWNER,
    "/admin/questions/question/{card}/history/": DECK_OWNER,
    "/admin/questions/question/{card}/delete/": DECK_OWNER,
    "/admin/staff/facilitator/": ADMINISTRATORS,
    "/admin/staff/facilitator/add/": FORBIDDEN,
    "/admin/staff/facilitator/{owner}/": ANY_STAFF,
    "/admin/staff/facilitator/{owner}/change/": ADMINISTRATORS,
    "/admin/staff/facilitator/{owner}/history/": ADMINISTRATORS,
    "/admin/staff/facilitator/{owner}/delete/": FORBIDDEN,
}

LIVE_SCREENS = {
    "/console/{room}/": LEADERS,
    "/console/{room}/screen/": LEADERS,
    "/console/{room}/act/": LEADERS,
    "/console/{room}/table-screen/": LEADERS,
    # The link is the seat, whoever holds it. No cookie or sign-in stands in for it.
    "/s/{link}/": ANY_DEVICE,
    "/s/{link}/screen/": ANY_DEVICE,
    "/s/{link}/act/": ANY_DEVICE,
    "/s/{wrong_link}/": DEAD_SEAT_LINK,
    "/s/{wrong_link}/screen/": DEAD_SEAT_LINK,
    "/s/{wrong_link}/act/": DEAD_SEAT_LINK,
}

SOCKETS = {
    "/console/{room}/socket/": LEADERS_SOCKET,
    "/s/{link}/socket/": ANY_DEVICE,
    "/s/{wrong_link}/socket/": NO_SOCKET,
    "/check/socket/": ANY_DEVICE,
    "/anything-else/socket/": NO_SOCKET,
}

# The screens that may send each action. A tablet that waits to be let in may send none.
ACTIONS = {
    "visitor": "knock",
    "seat table console": "move pick next-round again said pass go-on",
    "seat table": "choose",
    "seat console": "check-in",
    "seat": "type draw break",
    "table console": "step pause",
    "table": "mark",
    "console": """
        skip-turn undo end-game new-game setting end
        approve swap drop-question ask read jot note goal undo-goal
        flag concern-words concern-child concern-unrelated
        away pause-seat add-child play-along change-table add-table remove-table
        let-in remove-device table-screen address
    """,
}
