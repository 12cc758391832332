"""No download's name holds a control character, or one that turns the direction of text."""

from urllib.parse import unquote

import pytest
from django.urls import reverse

from questions.file_names import file_name
from sessions.roster.models import Child
from tests.factories import SessionFactory
from tests.questions.factories import DeckFactory

TYPED = "Ow\u202el\u2066\u200f\u061c\ufeff\x85\u2028club"


@pytest.mark.parametrize(
    ("words", "name"),
    [(TYPED, "Owl club"), ("../a\\b:\x1b", "a b"), ("\u202e.", "Circledeck"), ("نور 李", "نور 李")],
)
def test_a_name_keeps_only_what_can_be_seen_and_stored(words, name):
    assert file_name(words, "csv") == f"{name}.csv"


def test_a_deck_and_a_childs_copy_are_named_that_way(group, owner, client_of):
    me, deck = client_of(owner), DeckFactory(owner=owner, name=TYPED)
    child = group.current_children()[0]
    Child.objects.filter(pk=child.pk).update(name=TYPED)
    SessionFactory(group=group)
    downloads = [
        me.get(reverse("questions:export", args=[deck.pk, "csv"])),
        me.get(reverse("paperwork:child-export", args=[child.pk]), {"as": "word"}),
    ]
    for download in downloads:
        assert "Owl club" in unquote(download["Content-Disposition"])
