"""Every route of the route table has the form mechanism, or a reason here why it needs none."""

import secrets
from urllib.parse import urlsplit

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from safeforms.once import KEY_FIELD
from safeforms.shown import AsShown
from sessions.staff.models import Facilitator
from tests.route_table import PAGES
from tests.safeforms.pages import forms_on
from tests.test_routes import cast  # noqa: F401

KEYED_BY_SCRIPT = {"live:table-screen": "Every console is pushed the same form."}
# Routes that write on a POST and neither redirect nor say `saved`.
AUTOSAVE = "An autosave: the same words again change nothing."
MAY_BE_REPEATED = {
    "paperwork:save-summary": AUTOSAVE,
    "paperwork:save-quick-note": AUTOSAVE,
    "paperwork:save-private-note": AUTOSAVE,
    "paperwork:save-private-group-note": AUTOSAVE,
    "paperwork:remove-try": "It names the one try, and its button goes with it.",
}
# Forms that come filled in, and are not `AsShown` or autosaved.
EDITS_NOTHING = {
    "admin:questions_question_add": "It suggests a deck for a new card.",
    "find": "It shows the last search.",
    "letters:preview": "It suggests who gets a letter.",
    "roster:consent": "It suggests a target for a new goal. Its rows are `AsShown`.",
    "plans:date": "It suggests putting off the lesson of a newly missed date.",
    "paperwork:add-to-session": "It suggests a result for a new try.",
    "paperwork:paper-session": "It suggests today for a new session.",
    "staff:invitation": "It suggests a name for a new account.",
}
NOT_SENT = {
    "staff:sign-out": "It would end the walk.",
    "backups": "It would write to this computer's own folders.",
    "kept-elsewhere": "It would write to this computer's own folders.",
    "live:table-screen": "It acts on another thread, which this test's transaction would block.",
}
BOOKKEEPING = ('"django_session"', '"staff_access"', '"staff_failure"', '"safeforms_receipt"')


@pytest.fixture
def visits(cast, client_of):  # noqa: F811
    """Each route's address, with a browser that is let in there."""
    browsers = {
        role: client_of(Facilitator.objects.get(username=role))
        for role in ("owner", "administrator")
    }
    return [
        (path.format(**cast.ids), next(browsers[role] for role in browsers if who[role] == "in"))
        for path, who in PAGES.items()
        if "in" in (who["owner"], who["administrator"]) and path != "/sign-out/"
    ]


def name_of(address):
    return resolve(urlsplit(address).path).view_name


def forms_at(path, browser):
    page = browser.get(path)
    return forms_on(page) if page.status_code == 200 and b"<form" in page.getvalue() else []


def is_filled_in_blindly(form):
    hidden = {field.name for field in form.inputs if field.get("type") == "hidden"}
    filled = {name for name, value in form.form_values() if (value or "").strip()} - hidden
    return any(f"shown-{name}" not in hidden for name in filled)


def completed(form):
    values = [(name, (value or "").strip()) for name, value in form.form_values()]
    required = {field.name for field in form.xpath(".//*[@required]")}
    buttons = [(each.get("name"), each.get("value", "")) for each in form.xpath(".//button[@name]")]
    sent = {}
    for name, value in values + buttons[:1]:
        sent.setdefault(name, []).append(value or ("Owls" if name in required else ""))
    return sent


def send(browser, address, values):
    """Where it led, and whether it changed anything."""
    with CaptureQueriesContext(connection) as queries:
        answer = browser.post(address, values)
    writes = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    has_written = any(not any(table in sql for table in BOOKKEEPING) for sql in writes)
    return (answer.status_code, answer.get("Location")), has_written


@pytest.mark.slow
def test_every_route_saves_once_and_onto_what_it_showed(visits):
    posts = {name_of(path): (browser, path, {}) for path, browser in visits}
    keyless, blind = set(), set()
    for path, browser in visits:
        for address, form in forms_at(path, browser):
            if "data-autosave" in form.attrib:
                continue  # It carries a fingerprint of what it showed.
            name = name_of(address)
            posts[name] = browser, address, completed(form)
            if KEY_FIELD not in form.inputs:
                keyless.add(name)
            if is_filled_in_blindly(form):
                blind.add(name)
    for name in NOT_SENT:
        del posts[name]

    saved, repeated = set(), set()
    for name, (browser, address, values) in posts.items():
        values[KEY_FIELD] = secrets.token_hex()
        with transaction.atomic():
            outcome, has_written = send(browser, address, values)
            if has_written:
                saved.add(name)
                if send(browser, address, values) != (outcome, False):
                    repeated.add(name)
            transaction.set_rollback(True)

    assert len(saved) > 20
    assert keyless == set(KEYED_BY_SCRIPT)
    assert blind == set(EDITS_NOTHING)
    assert repeated == set(MAY_BE_REPEATED)


def test_a_page_says_what_it_showed_for_every_field_of_an_edit_form(visits, monkeypatch):
    """A field that its template leaves out would be stale at every save."""
    made = []

    def record(form, *args, **kwargs):
        super(AsShown, form).__init__(*args, **kwargs)
        made.append(form)

    monkeypatch.setattr(AsShown, "__init__", record)
    checked, left_out = set(), set()
    for path, browser in visits:
        made.clear()
        on_page = {field.name for _, form in forms_at(path, browser) for field in form.inputs}
        for form in made:
            needed = {field.shown_name for field in form if field.is_checked}
            if needed & on_page:
                checked.add(type(form))
                left_out |= {(path, name) for name in needed - on_page}

    assert len(checked) > 15
    assert left_out == set()
