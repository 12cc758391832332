"""A deck as rows for a spreadsheet, under the header that the reader knows as our own."""

from collections.abc import Iterable, Sequence

from questions.ages import AGES
from questions.cards import LABELS, PLAYING_CARDS, Card
from questions.files.headers import CARD_ID
from questions.pictures import as_lines


def export_rows(cards: Iterable[Card], ids: Sequence[str] = ()) -> list[list[object]]:
    """With `ids`, a card that is reworded in the file is still known when it comes back."""
    rows: list[list[object]] = [list(LABELS.values())]
    rows += [list(labeled_cells(card).values()) for card in cards]
    return [[*row, id_] for row, id_ in zip(rows, [CARD_ID, *ids], strict=True)] if ids else rows


def labeled_cells(card: Card) -> dict[str, object]:
    playing_card = PLAYING_CARDS.get(card.belongs_on, "")
    cells = vars(card) | {
        "choices": "\n".join(card.choices),
        "choices_es": "\n".join(card.choices_es),
        "ages": AGES.get(card.ages, ""),
        "choice_pictures": as_lines(card.choice_pictures),
        "scale": "yes" if card.scale else "",
        "belongs_on": int(playing_card) if playing_card.isdigit() else playing_card,
    }
    return {label: cells[name] for name, label in LABELS.items()}
