"""The pictures that stand for people: enough for a full room, and all in the font of iOS 15.

A look is a place in this list. `<span class="token look-N"></span>` draws it on any page, from
static/css/base.css. Seats store looks, so a new picture goes at the end.
"""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from sessions.roster.models import Child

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


def group_looks(members: Iterable[Child]) -> dict[int, int]:
    """Each child's look, no two alike, for a group's members past and present in order of joining.

    Until a child picks a picture, their place in the group gives them one, the same every week.
    """
    looks: dict[int, int] = {}
    free, displaced = set(LOOKS), []
    for place, child in sorted(enumerate(members), key=lambda each: each[1].avatar not in LOOK_OF):
        look = looks[child.pk] = LOOK_OF.get(child.avatar, place % len(LOOKS))
        if look not in free:
            displaced.append(child.pk)
        free.discard(look)
    return looks | dict(zip(displaced, sorted(free), strict=False))
