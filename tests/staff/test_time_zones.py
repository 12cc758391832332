import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from questions.starter_decks import install_starter_decks
from sessions import demo
from sessions.records.models import Note
from sessions.staff import time_zones
from sessions.staff.models import Facilitator


@pytest.mark.parametrize(
    ("target", "zone"),
    [
        ("../usr/share/zoneinfo/America/Chicago", "America/Chicago"),
        ("/var/db/timezone/zoneinfo/Europe/Madrid", "Europe/Madrid"),
        ("/somewhere/else", "UTC"),
    ],
)
def test_the_computers_zone_is_read_from_its_link(tmp_path, target, zone):
    (tmp_path / "localtime").symlink_to(target)

    assert time_zones.of_this_computer(tmp_path / "localtime") == zone


def test_without_a_link_a_zone_with_the_same_clock_is_taken(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "IST-5:30")
        time.tzset()
        zone = time_zones.of_this_computer(tmp_path / "missing")
    time.tzset()

    assert f"{datetime.now(ZoneInfo(zone)):%z}" == "+0530"


def test_the_demo_keeps_the_computers_time(db, monkeypatch):
    monkeypatch.setattr(time_zones, "of_this_computer", lambda: "Asia/Tokyo")
    install_starter_decks()

    demo.prepare("royal-rage")

    assert Facilitator.objects.get().time_zone == "Asia/Tokyo"
    assert "10:00 a.m. to 10:30 a.m. JST" in str(Note.objects.earliest("pk").frozen)
