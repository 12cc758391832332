"""Messages that could be any action, with a likely value in every field that one reads."""

from sessions.live.models import Seat, Step


def likely_fields(room, rng, table=None):
    table = table or rng.choice(list(room.tables.values()))
    prompt, play = rng.choice(table.asking or [None]), table.play
    showing = room.showing(table)
    waiting = [device.pk for device in room.devices.values() if device.is_waiting]

    def one(values):
        return rng.choice(list(values) or [0])

    return {
        "table": table.row.pk,
        "version": table.row.version,
        "move": one(play.game.legal_moves(play.state)) if play else "",
        "pick": one(["", *sorted(play.game.pickable(play.state))]) if play else "",
        "response": showing.response
        if showing
        else one([prompt.response.pk] if prompt else room.responses),
        "seen": one(room.responses),
        "seat": one(seat.pk for seat in room.seats),
        "device": one(waiting or (device.pk for device in room.devices.values())),
        "goal": one(goal.pk for goal in room.goals),
        "concern": one(room.concerns),
        "step": one([*Step.values, *[Step.PLAY] * 5]),
        "away": one(["", "", *Seat.Away.values]),
        "room": one([True, False, False]),
        "on": one([True, False]),
        "name": one(["self_paced", "approve_first", "hide_counts"]),
        "game": room.row.game,
        "wording": one(["", "How was lunch?"]),
        "text": f"Words {rng.randrange(100)}",
        "answer": f"Answer {rng.randrange(100)}",
        "drawing": [{"color": 0, "points": [rng.randrange(100), 5]}],
        "suit": "red",
        "choice": 1,
        "look": rng.randrange(64),
        "kind": one(["", "", "scale"]),
        "reaction": one(["", "me-too", "idea"]),
        "row": 0,
        "value": rng.randrange(5),
        "moment": one(["in", "out"]),
        "feeling": one(["calm", "sad"]),
        "size": "3",
        "result": "own",
    } | {f"{room.row.game}-{name}": str(value) for name, value in room.row.options.items()}
