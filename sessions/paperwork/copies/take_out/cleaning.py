"""Takes other children's names, and what the facilitator holds back, out of a document."""

from dataclasses import replace

from django.http import QueryDict

from sessions.paperwork.copies.document import Document, Part
from sessions.records.blocks import Block, asking_once
from sessions.redaction.blocks import cleaned
from sessions.redaction.copies import CopyCheck, check_for
from sessions.redaction.forms import ChoicesForm
from sessions.roster.models import Child
from sessions.staff.models import Facilitator


def check_with_choices(child: Child, reader: Facilitator, choices: QueryDict) -> CopyCheck:
    """Return the child's name check, with these unsaved choices added to the stored ones."""
    check, form = check_for(child, reader), ChoicesForm(choices)
    form.is_valid()
    check.overruled.update(form.cleaned_data["overruled"])
    check.held_back.update(form.cleaned_data["held_back"])
    return check


def take_out(whole: Document, check: CopyCheck) -> Document:
    """Return the document without held-back blocks, and with "a peer" for other children.

    This also marks the names that were replaced, so that the next reader's copy drops them too.
    """
    parts = []
    for part in whole.parts:
        going = (block for block in part.blocks if block.source not in check.held_back)
        parts.append(Part(part.heading, asking_once([cleaned(block, check) for block in going])))
    check.remember()
    return replace(whole, parts=parts)


def held_back(whole: Document, check: CopyCheck) -> list[Block]:
    """Return one block for each source that is held back, for the preview to offer again."""
    return list({b.source: b for b in whole.blocks if b.source in check.held_back}.values())
