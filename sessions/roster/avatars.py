"""The pictures that stand for people: enough for a full room, and all in the font of iOS 15.

A look is a place in this list. `<span class="token look-N"></span>` draws it on any page, from
static/css/base.css. Seats store looks, so a new picture goes at the end.
"""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from sessions.roster.models import Child, Membership

AVATARS = (
    ("🦊", _("Fox")),
    ("🐢", _("Turtle")),
    ("🐙", _("Octopus")),
    ("🐝", _("Bee")),
    ("🐼", _("Panda")),
    ("🐸", _("Frog")),
    ("🦉", _("Owl")),
    ("🐳", _("Whale")),
    ("🦁", _("Lion")),
    ("🐧", _("Penguin")),
    ("🦋", _("Butterfly")),
    ("🐰", _("Rabbit")),
    ("🐯", _("Tiger")),
    ("🐨", _("Koala")),
    ("🐬", _("Dolphin")),
    ("🦔", _("Hedgehog")),
    ("🐱", _("Cat")),
    ("🐶", _("Dog")),
    ("🐺", _("Wolf")),
    ("🐻", _("Bear")),
    ("🦄", _("Unicorn")),
    ("🐲", _("Dragon")),
    ("🦖", _("Dinosaur")),
    ("🦈", _("Shark")),
    ("🦒", _("Giraffe")),
    ("🦓", _("Zebra")),
    ("🐴", _("Horse")),
    ("🦙", _("Llama")),
    ("🦦", _("Otter")),
    ("🦜", _("Parrot")),
    ("🦩", _("Flamingo")),
    ("🦅", _("Eagle")),
    ("🦀", _("Crab")),
    ("🐞", _("Ladybug")),
    ("🐠", _("Fish")),
    ("🦎", _("Lizard")),
    ("🚀", _("Rocket")),
    ("🤖", _("Robot")),
    ("👾", _("Alien")),
    ("🪐", _("Planet")),
    ("⚽", _("Soccer ball")),
    ("🏀", _("Basketball")),
    ("🛹", _("Skateboard")),
    ("🚲", _("Bike")),
    ("🎸", _("Guitar")),
    ("🎧", _("Headphones")),
    ("🎮", _("Video game")),
    ("🎨", _("Paints")),
    ("🍕", _("Pizza")),
    ("🍉", _("Watermelon")),
    ("🍓", _("Strawberry")),
    ("🍩", _("Donut")),
    ("💎", _("Diamond")),
    ("⚡", _("Lightning")),
    ("🌈", _("Rainbow")),
    ("🌙", _("Moon")),
    ("🌊", _("Wave")),
    ("🌋", _("Volcano")),
    ("🌵", _("Cactus")),
    ("🍀", _("Clover")),
    ("🍁", _("Leaf")),
    ("🌸", _("Blossom")),
    ("🌻", _("Sunflower")),
    ("🌳", _("Tree")),
)
LOOKS = range(len(AVATARS))
LOOK_OF = {picture: look for look, (picture, _word) in enumerate(AVATARS)}


def group_looks(members: Sequence[Membership]) -> dict[int, int]:
    """Each child's look, no two alike, for a group's members past and present in order of joining.

    A child keeps the one that they have. A new member gets the picture that they picked, unless it
    is another member's, or else one by their place in the group.
    """
    looks = {each.child_id: each.look for each in members if each.look is not None}
    for each in members:
        picked = LOOK_OF.get(each.child.avatar)
        if picked is not None and picked not in looks.values():
            looks.setdefault(each.child_id, picked)
    by_place = {each.child_id: place % len(LOOKS) for place, each in enumerate(members)}
    for child, look in by_place.items():
        if look not in looks.values():
            looks.setdefault(child, look)
    free = (look for look in LOOKS if look not in looks.values())
    for child, look in by_place.items():
        if child not in looks:
            looks[child] = next(free, look)
    return looks


def keep_looks(group_id: int) -> dict[int, int]:
    """Store and return a group's looks, so that nobody's later pick or leaving changes them."""
    members = list(Membership.objects.filter(group=group_id).select_related("child").order_by("pk"))
    looks = group_looks(members)
    changed = [each for each in members if each.look != looks[each.child_id]]
    for each in changed:
        each.look = looks[each.child_id]
    Membership.objects.bulk_update(changed, ["look"])
    return looks


def give_look(child: Child, look: int) -> None:
    """Give a child the picture that they pick, in each of their groups where it is free."""
    for membership in child.memberships.all():
        if look not in keep_looks(membership.group_id).values():
            membership.look = look
            membership.save(update_fields=["look"])
