import re
import secrets
import sys
import time
from contextlib import ExitStack, closing
from datetime import timedelta
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from safeforms.models import Receipt
from sessions.records.models import Phrases
from sessions.roster.models import Child, Group
from sessions.staff.first_run import first_run_path
from sessions.staff.models import Facilitator
from tests.live.clients import PATIENCE
from tests.safeforms.pages import filled
from tests.server import Server, on_test_database, session_cookie
from tests.services import free_port, redis

PASSWORD = "four quiet garden lamps"


@pytest.fixture
def laptop(client_of, owner):
    return client_of(owner)


def new_group(laptop, **changes):
    page = laptop.get(reverse("roster:new-group"))
    return filled(page, "names", **{"name": "Owls", "names": "Zadie", **changes})


def send(laptop, values):
    return laptop.post(reverse("roster:new-group"), values)


def test_a_form_sent_twice_saves_once_and_ends_on_the_same_page(laptop):
    values = new_group(laptop)

    assert send(laptop, values).url == send(laptop, values).url
    assert Group.objects.count() == 1


def test_a_form_sent_again_after_a_restart_saves_once_and_says_so(laptop):
    values = new_group(laptop)
    first = send(laptop, values)
    cache.clear()

    assert send(laptop, values).url == first.url
    assert "not saved a second time" in laptop.get(first.url).text
    assert Group.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_form_that_failed_while_nothing_could_be_deleted_can_be_sent_again(laptop):
    def full_after_the_receipt(execute, sql, *details):
        is_the_receipt = sql.startswith('INSERT INTO "safeforms_receipt"')
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and not is_the_receipt:
            sql = f"{sql} cannot be stored"
        return execute(sql, *details)

    address = reverse("paperwork:phrases")
    values = filled(laptop.get(address), "text", text="Took turns.")
    laptop.raise_request_exception = False
    with connection.execute_wrapper(full_after_the_receipt):
        assert laptop.post(address, values).status_code >= 500
    assert Receipt.objects.exists()

    assert laptop.post(address, values).status_code == 302
    assert Phrases.objects.get().text == "Took turns."


def test_a_search_leaves_no_receipt_and_old_ones_are_cleared(laptop):
    Receipt.objects.create(digest="last week", at=timezone.now() - timedelta(days=7))
    search = filled(laptop.get(reverse("reports:search")), "q", q="Zadie")

    assert laptop.post(reverse("find"), search).status_code == 302
    led_to = send(laptop, new_group(laptop)).url

    assert [receipt.led_to for receipt in Receipt.objects.all()] == [led_to]


def test_another_page_other_contents_or_no_key_is_another_request(laptop):
    values, keyless = new_group(laptop), new_group(laptop, form_key=None)

    for each in values, new_group(laptop), values | {"name": "Larks"}, keyless, keyless:
        send(laptop, each)

    assert Group.objects.count() == 5


def test_a_form_that_met_a_sign_out_can_be_sent_again(laptop, owner):
    values = new_group(laptop)
    laptop.logout()
    assert send(laptop, values).url.startswith("/sign-in/")

    laptop.force_login(owner)
    send(laptop, values)

    assert Group.objects.count() == 1


def test_erasing_twice_says_both_times_that_it_worked(transactional_db, laptop, group):
    path = reverse("groups:erase-child", args=[Child.objects.get(name="Maya").pk])
    values = filled(laptop.get(path), "name", name="Maya")

    for _ in range(2):
        assert "records are erased" in laptop.post(path, values, follow=True).text


def test_a_repeat_gets_the_code_and_the_sign_in_and_neither_is_stored(db, client):
    path = first_run_path()
    account = {"name": "Ona", "username": "ona", "new_password": PASSWORD, "again": PASSWORD}
    values = filled(client.get(path), "username", **account)
    code = re.search(r"(\w{4}-){5}\w{4}", client.post(path, values).text)[0]

    dropped_the_first_answer = Client(headers={"host": "localhost"})
    assert code in dropped_the_first_answer.post(path, values).text

    assert dropped_the_first_answer.get("/").status_code == 200
    assert Facilitator.objects.count() == 1
    stored = b"".join(cache._cache.values())
    assert stored
    for secret in code, client.session.session_key, PASSWORD:
        assert secret.encode() not in stored


def click(server, session, key):
    token = "a" * 32
    values = {"name": "Owls", "names": "Zadie", "form_key": key, "csrfmiddlewaretoken": token}
    headers = {
        "Cookie": f"{'='.join(session)}; csrftoken={token}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    link = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    link.request("POST", reverse("roster:new-group"), urlencode(values), headers)
    return closing(link)


def assert_a_double_click_saves_once(one, other, owner):
    session, key = session_cookie(owner), secrets.token_hex()
    with transaction.atomic():
        Facilitator.objects.select_for_update().get()  # Holds the first request up in its view.
        with click(one, session, key):
            time.sleep(0.5)
        clicked_again = click(other, session, key)
        time.sleep(0.2)
    with clicked_again as second:
        location = second.getresponse().headers["Location"]

    assert location == reverse("groups:group", args=[Group.objects.get().pk])


def test_a_second_click_that_cuts_off_the_first_waits_for_its_answer(server, owner):
    assert_a_double_click_saves_once(server, server, owner)


KILLED_WHILE_SAVING = """
import os, sys
from django.db import transaction
from django.db.models.signals import post_save
from config.cli import main

def die():
    os.kill(os.getpid(), 9)

def saving(sender, **_):
    if sender.__name__ == "Group":
        transaction.on_commit(die) if os.environ["MOMENT"] == "after the commit" else die()

post_save.connect(saving)
sys.exit(main())
"""


@pytest.mark.services
@pytest.mark.skipif(connection.vendor == "sqlite", reason="The shared server may hold the file.")
@pytest.mark.parametrize(
    ("moment", "status"), [("before the commit", 302), ("after the commit", 409)]
)
def test_a_form_whose_server_was_killed_saves_once(transactional_db, owner, moment, status):
    session, env = session_cookie(owner), on_test_database() | {"MOMENT": moment}
    doomed = Server(env=env, command=(sys.executable, "-c", KILLED_WHILE_SAVING))
    with doomed, click(doomed, session, "key") as cut_off, pytest.raises(ConnectionError):
        cut_off.getresponse()

    with Server(env=env) as restarted, click(restarted, session, "key") as again:
        assert again.getresponse().status == status
    assert Group.objects.count() == 1


@pytest.mark.services
@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite takes one process.")
def test_processes_share_answers_and_still_save_without_redis(
    transactional_db, owner, settings, tmp_path
):
    port = free_port()
    shared = {
        "REDIS_URL": f"redis://127.0.0.1:{port}",
        "CIRCLEDECK_SECRET_KEY": settings.SECRET_KEY,
    }
    one, other = (
        Server(env=on_test_database() | shared | {"CIRCLEDECK_DATA": tmp_path / name})
        for name in "ab"
    )
    with ExitStack() as servers:
        with redis(port):
            servers.enter_context(one)
            servers.enter_context(other)
            assert_a_double_click_saves_once(one, other, owner)
        with click(one, session_cookie(owner), "another key") as without_redis:
            assert without_redis.getresponse().status == 302
    assert Group.objects.count() == 2
