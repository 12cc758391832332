"""A deck as rows for a spreadsheet, under the header that the reader knows as our own."""

from collections.abc import Iterable

from questions.cards import LABELS, PLAYING_CARDS, Card


def export_rows(cards: Iterable[Card]) -> list[list[object]]:
    return [list(LABELS.values()), *(list(labeled_cells(card).values()) for card in cards)]


def labeled_cells(card: Card) -> dict[str, object]:
    playing_card = PLAYING_CARDS.get(card.belongs_on, "")
    cells = vars(card) | {
        "choices": "\n".join(card.choices),
        "choices_es": "\n".join(card.choices_es),
        "scale": "yes" if card.scale else "",
        "belongs_on": int(playing_card) if playing_card.isdigit() else playing_card,
    }
    return {label: cells[name] for name, label in LABELS.items()}
