"""Pages that a child meets without a seat are in the browser's language."""

import pytest
from django.test import Client

from sessions.roster.models import Child
from tests.live.rooms import Running


@pytest.mark.parametrize(
    ("method", "path", "words"),
    [
        ("get", "/check/", "Esta tableta puede conectarse"),
        ("post", "/join/", "Esa página caducó"),
        ("get", "/jion/", "Ir al"),
        ("get", "/sign-in/", "¿Vienes a jugar?"),
    ],
)
def test_a_tablet_gets_its_own_language(db, method, path, words):
    tablet = Client(enforce_csrf_checks=True, REMOTE_ADDR="192.0.2.9")
    page = getattr(tablet, method)(path, headers={"accept-language": "es-MX", "host": "localhost"})
    assert words in page.text


def test_staff_error_pages_stay_english(db, client):
    assert "could not find" in client.get("/nothing/", headers={"accept-language": "es"}).text


def test_a_waiting_tablet_also_speaks_spanish_if_a_child_in_the_room_does(group):
    Child.objects.filter(name="Theo").update(language="es")
    waiting = Running(group).knock().html
    assert "Show it to" in waiting
    assert "Muéstraselo" in waiting
