"""The step that comes before the first note is signed."""

import pytest
from django.urls import reverse

from sessions.backups import daily
from sessions.backups.plan import current_plan
from sessions.records.models import Note
from sessions.staff.models import DEMO_EMAIL
from tests.backups.test_locked_backups import CHECK, NEW, on_the_sheet
from tests.factories import SessionFactory
from tests.safeforms.pages import filled

STEP, ELSEWHERE = "/settings/backups/place/", "/settings/backups/elsewhere/"


class Signer:
    def __init__(self, browser, session, child):
        self.browser = browser
        self.note = reverse("paperwork:note", args=[session.pk, child.pk])

    def sign(self, **options):
        """Return where pressing Sign leads."""
        sent = filled(self.browser.get(self.note, **options), "material_seen")
        return self.browser.post(f"{self.note}sign/", sent | {"note": "Took turns"}, **options).url


@pytest.fixture
def signer(here, group, owner, client_of, monkeypatch):
    monkeypatch.setattr("sessions.backups.locking.COST", 2)
    owner.is_superuser = True
    owner.save()
    session, child = SessionFactory(group=group), group.current_children()[0]
    return Signer(client_of(owner), session, child)


def is_signed():
    return Note.objects.exclude(signed_at=None).exists()


def test_one_press_chooses_a_drive_and_the_note_waits_with_its_words(signer, drive):
    browser = signer.browser
    assert (signer.sign(), is_signed()) == (STEP, False)
    assert "Online folder: OneDrive" in browser.get(STEP).text

    passphrase = on_the_sheet(browser.post(STEP, {"place": drive}, follow=True))
    assert browser.post(NEW, {"cancel": passphrase}).url == STEP
    assert signer.sign() == STEP
    passphrase = on_the_sheet(browser.post(STEP, {"place": drive}, follow=True))
    assert browser.post(CHECK, {"passphrase": passphrase}).url == signer.note

    assert "Took turns" in browser.get(signer.note).text
    assert [file.suffix for file in drive.iterdir()] == [".age"]
    # Unplugging the drive later holds up no signing.
    drive.rename(drive.with_name("unplugged"))
    assert (signer.sign() != STEP, is_signed()) == (True, True)


def test_saying_that_records_are_kept_elsewhere_is_remembered_and_shown(signer):
    browser = signer.browser
    signer.sign()

    assert browser.post(ELSEWHERE, {"elsewhere": "yes"}).url == signer.note

    assert "said <strong>“My records are kept" in browser.get("/settings/backups/").text
    assert "Nothing is backed up" not in browser.get("/").text
    assert browser.get(STEP).url == "/settings/backups/"
    assert (signer.sign() != STEP, is_signed()) == (True, True)
    browser.post(ELSEWHERE, {"elsewhere": "no"})
    assert current_plan().needs_a_place


def test_a_folder_on_the_same_disk_does_not_count(signer, stick, drive):
    refused = signer.browser.post(STEP, {"folder": stick / "new"}).text
    assert ("is on this computer" in refused, list(stick.iterdir())) == (True, [])

    daily.back_up_to(stick, 14, "the sheet")
    assert signer.sign() == STEP

    assert signer.browser.post(STEP, {"place": drive}).url == signer.note
    assert (current_plan().folder, current_plan().passphrase) == (str(drive), "the sheet")


def test_a_drive_that_has_gone_since_the_page_was_shown_is_named(signer, drive):
    drive.parent.rmdir()

    assert "not there any more" in signer.browser.post(STEP, {"place": drive}).text


@pytest.mark.parametrize("why", ["no administrator", "elsewhere", "demo", "PostgreSQL"])
def test_whoever_cannot_choose_a_place_is_not_asked(signer, owner, settings, monkeypatch, why):
    owner.is_superuser = why != "no administrator"
    owner.email = DEMO_EMAIL if why == "demo" else ""
    owner.save()
    settings.STAFF_OVER_HTTP = True
    if why == "PostgreSQL":
        monkeypatch.setattr("sessions.backups.first_place.sqlite_file", lambda: None)

    signer.sign(headers={"X-Forwarded-For": "192.0.2.1"} if why == "elsewhere" else {})

    assert is_signed()
