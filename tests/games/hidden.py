"""Moves the cards that nobody can see, for tests that no screen gives them away."""

import copy


def rearrange_hidden(game_key, dumped_state, rng):
    """The same table to the eye: a new dump, with its hidden cards and its random state changed."""
    data = copy.deepcopy(dumped_state)
    slots = HIDDEN_SLOTS[game_key](data)
    cards = [holder[index] for holder, index in slots]
    rng.shuffle(cards)
    for (holder, index), card in zip(slots, cards, strict=True):
        holder[index] = card
    data["seed"] = rng.getrandbits(48)
    return data


def _whole(pile):
    return [(pile, index) for index in range(len(pile))]


def _royal_rage(data):
    piles = [*data["stashes"], *(pile for hand in data["hands"] for pile in hand)]
    return _whole(data["deal"]) + [slot for pile in piles for slot in _whole(pile)[:-1]]


def _garbage(data):
    face_down = [(space, 0) for layout in data["layouts"] for space in layout if not space[1]]
    return _whole(data["deck"]) + _whole(data["discard"])[:-1] + face_down


HIDDEN_SLOTS = {"royal-rage": _royal_rage, "garbage": _garbage}
