"""Takes other children's names out of a block."""

from dataclasses import replace

from sessions.records.blocks import WITH_A_PICTURE, Block, Kind
from sessions.redaction.check import NameCheck
from sessions.redaction.finds import Doubt


def cleaned(block: Block, check: NameCheck, *, signing: bool = False) -> Block:
    """Return the block with the names that `check` finds replaced."""
    if block.kind in (Kind.FACT, Kind.STATUS):
        return block
    label, card = block.label, ""
    if block.kind == Kind.QUOTE and label:
        card = label if check.is_a_card(label.removesuffix(WITH_A_PICTURE)) else ""
        label = check.clean(
            label, general=bool(card), guests=block.guests, settled=block.settled, signing=signing
        )
    text = check.clean(
        block.text,
        about_child=block.about_child,
        names_an_adult=block.names_an_adult,
        guests=block.guests,
        card=card,
        settled=block.settled,
        signing=signing,
    )
    return replace(block, label=label, text=text)


def for_signing(block: Block, check: NameCheck) -> Block:
    """Clean a block for signing, and settle the names that were let stand.

    Later copies leave a settled find alone. An undecided doubt is not settled, so a copy asks.
    """
    block, remaining = cleaned(block, check, signing=True), NameCheck(check.finder)
    cleaned(block, remaining)
    waiting = {each.text for each in check.findings if each.is_undecided}
    keys = [
        each.plain_key if each.doubt else each.key
        for each in remaining.findings
        # A word's decision holds wherever it stands, so it needs no settling and can be changed.
        if each.text not in waiting and each.doubt is not Doubt.WORD
    ]
    # Namesakes are numbered anew when one is erased, and differently in each group.
    keys += check.own_label_keys(block.label) + check.own_label_keys(block.text)
    return replace(block, guests=[], settled=keys)
