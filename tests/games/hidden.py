"""Moves the cards that a viewer cannot see, for tests that no screen gives them away."""

import copy


def rearrange_hidden(game_key, dumped_state, rng, viewer=None):
    """The same table to the eye: a new dump, with its hidden cards and its random state changed."""
    data = copy.deepcopy(dumped_state)
    slots = HIDDEN_SLOTS[game_key](data, viewer)
    cards = [holder[index] for holder, index in slots]
    rng.shuffle(cards)
    for (holder, index), card in zip(slots, cards, strict=True):
        holder[index] = card
    if "seed" in data:
        data["seed"] = rng.getrandbits(48)
    return data


def _whole(pile):
    return [(pile, index) for index in range(len(pile))]


def _royal_rage(data, _viewer):
    piles = [*data["stashes"], *(pile for hand in data["hands"] for pile in hand)]
    return _whole(data["deal"]) + [slot for pile in piles for slot in _whole(pile)[:-1]]


def _garbage(data, _viewer):
    face_down = [(space, 0) for layout in data["layouts"] for space in layout if not space[1]]
    return _whole(data["deck"]) + _whole(data["discard"])[:-1] + face_down


def _color_match(data, viewer):
    hands = [hand for seat, hand in enumerate(data["hands"]) if seat != viewer]
    return [slot for pile in (data["deck"], *hands) for slot in _whole(pile)]


HIDDEN_SLOTS = {
    "royal-rage": _royal_rage,
    "garbage": _garbage,
    "color-match": _color_match,
    "circle": lambda _data, _viewer: [],
}
