"""Takes other children's names out of a block."""

from dataclasses import replace

from sessions.records.blocks import Block, Kind
from sessions.redaction.check import NameCheck


def cleaned(block: Block, check: NameCheck) -> Block:
    """Return the block with the names that `check` finds replaced."""
    if block.kind in (Kind.FACT, Kind.STATUS):
        return block
    label = block.label
    if block.kind == Kind.QUOTE:
        label = check.clean(label, settled=block.settled)
    text = check.clean(
        block.text,
        about_child=block.about_child,
        names_an_adult=block.names_an_adult,
        guests=block.guests,
        settled=block.settled,
    )
    return replace(block, label=label, text=text)


def decided(block: Block, check: NameCheck) -> Block:
    """Clean a block for signing, and record what still looks like a name as settled.

    Later copies leave a settled find alone, and do not ask about it again.
    """
    block, remaining = cleaned(block, check), NameCheck(check.finder)
    cleaned(block, remaining)
    keys = [finding.key for finding in remaining.findings]
    # Namesakes are numbered anew when one is erased, and differently in each group.
    keys += check.own_label_keys(block.label) + check.own_label_keys(block.text)
    return replace(block, guests=[], settled=keys)
