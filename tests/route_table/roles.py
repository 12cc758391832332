"""The roles, and what each of them gets from a kind of route."""

ROLES = (
    "anonymous",  # Every tablet is this: it has no cookie.
    *("owner", "co-facilitator", "colleague", "administrator", "owner on plain Wi-Fi"),
)


def _rule(outcomes):
    return dict(zip(ROLES, outcomes.split(), strict=True))


# "in" is served, "ask" is sent to sign in, and "no" is a socket that is not accepted.
# fmt: off
#                         anon | owner co  colleague admin | Wi-Fi
ANY_DEVICE =      _rule("in     in    in  in        in      in ")
THIS_COMPUTER =   _rule("in     in    in  in        in      403")
ANY_STAFF =       _rule("ask    in    in  in        in      403")
LEADERS =         _rule("ask    in    in  404       404     403")
GROUP_OWNER =     _rule("ask    in    403 404       404     403")
DECK_OWNER =      _rule("ask    in    404 404       404     403")
ADMINISTRATORS =  _rule("ask    403   403 403       in      403")
FORBIDDEN =       _rule("ask    403   403 403       403     403")
NOT_THERE =       _rule("ask    404   404 404       404     403")
SPENT_LINK =      _rule("404    404   404 404       404     403")
HOME =            _rule("ask    in    in  in        in      join")
TO_SIGN_IN =      _rule("ask    ask   ask ask       ask     403")
LEADERS_SOCKET =  _rule("no     in    in  no        no      no ")
NO_SOCKET =       _rule("no     no    no  no        no      no ")
# fmt: on
