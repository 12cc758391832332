"""Builds a child's copy in three steps: gather, take out, lay out. Each has a folder here."""

from django.http import QueryDict

from sessions.paperwork.copies.gather.wanted import Wanted
from sessions.paperwork.copies.lay_out.export import Export, lay_out
from sessions.paperwork.copies.take_out.cleaning import check_with_choices, held_back, take_out
from sessions.staff.models import Facilitator


def build_copy(wanted: Wanted, reader: Facilitator, choices: QueryDict) -> Export:
    """Return the copy as `reader` may hand it over. `choices` hold for this copy alone."""
    check = check_with_choices(wanted.child, reader, choices)

    whole = wanted.gather(check.finder)
    going = take_out(whole, check)
    return lay_out(going, check, held_back(whole, check))
