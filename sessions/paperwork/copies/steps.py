"""Builds a child's copy in three steps: gather, take out, lay out. Each has a folder here."""

from sessions.paperwork.copies.gather.wanted import Wanted
from sessions.paperwork.copies.lay_out.export import Export
from sessions.paperwork.copies.take_out.cleaning import held_back, take_out
from sessions.redaction.copies import CopyCheck, check_for
from sessions.staff.models import Facilitator


def build_copy(wanted: Wanted, reader: Facilitator, check: CopyCheck | None = None) -> Export:
    """Return the copy as `reader` may hand it over. Pass the child's `check` if it is at hand."""
    check = check or check_for(wanted.child, reader)

    whole = wanted.gather(check.finder)
    going = take_out(whole, check)
    return Export(going, check, held_back(whole, check))
