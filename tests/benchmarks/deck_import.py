"""How long a refusal and a 5,000-card import take. Run: python -m tests.benchmarks.deck_import

Requests go through Django's test client to a SQLite file, so the times hold all of the server's
work and none of the browser's. An import is the upload, the preview and the confirmation.
"""

import os
import re
import statistics
import time
from dataclasses import replace

import django

import tests.environment  # noqa: F401  A scratch data folder.
from questions.cards import Card
from questions.files.export import export_rows
from questions.spreadsheets import csv_bytes, xlsx_bytes
from tests.questions.samples import saved, word, zipped

RUNS = 3
FULL = Card(
    "",
    "Waiting",
    1,
    "The otter could…",
    "Ask what the otter might say to itself while it waits.",
    ("Hum a song", "Count pebbles", "Ask how long"),
    belongs_on="4",
    topic_es="Esperar",
    starter_es="La nutria podría…",
    choices_es=("Tararear", "Contar piedras", "Preguntar cuánto falta"),
)


def texts(count):
    return [f"Otter number {n} has to wait for the slide. What could it do?" for n in range(count)]


def full_rows(count):
    return export_rows(replace(FULL, text=text, text_es=f"¿{text}") for text in texts(count))


def word_list(count):
    document = word((texts(1)[0], "List Number"))
    first = document.paragraphs[0]._p
    for text in reversed(texts(count)[1:]):
        paragraph = first.__copy__()
        paragraph.r_lst[0].text = text
        first.addnext(paragraph)
    return saved(document)


def imports():
    yield "plain list", "\n".join(texts(5000)).encode()
    yield "Markdown list", "\n".join(f"- **{text}**" for text in texts(5000)).encode()
    yield "CSV, 12 columns", csv_bytes(full_rows(5000))
    yield ".xlsx, 12 columns", xlsx_bytes("Deck", full_rows(5000))
    yield ".docx list", word_list(5000)


def refusals():
    yield "6 MB file", b"a" * 6_000_000
    yield "60 MB unpacked", zipped({"word/document.xml": bytes(60_000_000)})
    yield "5 MB of one-letter lines", b"a\n" * 2_500_000
    yield "5 MB of commas", b"a," * 2_500_000
    for count in (5001, 19_000):
        yield f"{count:,} cards, plain list", "\n".join(texts(count)).encode()
        yield f"{count:,} cards, .docx list", word_list(count)
    for count in (5001, 5999, 12_000):
        yield f"{count:,} cards, .xlsx, 12 columns", xlsx_bytes("Deck", full_rows(count))
    yield "5,001 cards, CSV, 12 columns", csv_bytes(full_rows(5001))


def timed(work, *args):
    """The median of a few runs, in seconds on the clock and seconds of processor time."""
    clock, processor = [], []
    for _ in range(RUNS):
        started, used = time.perf_counter(), time.process_time()
        work(*args)
        clock.append(time.perf_counter() - started)
        processor.append(time.process_time() - used)
    return f"{statistics.median(clock):5.2f} s ({statistics.median(processor):.2f} s of CPU)"


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from questions.models import Deck
    from tests.factories import FacilitatorFactory

    call_command("migrate", verbosity=0)
    client = Client(headers={"host": "localhost"})
    client.force_login(FacilitatorFactory())
    writes = []

    def time_writes(execute, sql, *args):
        started = time.perf_counter()
        result = execute(sql, *args)
        if not sql.startswith("SELECT"):
            writes.append(time.perf_counter() - started)
        return result

    def upload(data):
        sent = {"file": SimpleUploadedFile("deck", data)}
        return client.post("/decks/import/", sent, follow=True).text

    def refuse(data):
        assert 'role="alert"' in (page := upload(data))
        assert "cards found" not in page

    def import_all(data):
        source = re.search(r'name="source" value="([^"]+)"', upload(data))[1]
        with connection.execute_wrapper(time_writes):
            client.post("/decks/import/preview/", {"source": source, "name": "A", "confirm": ""})
        assert Deck.objects.latest("pk").questions.count() == 5000

    print("Importing 5,000 cards (target: under 5 s)")
    for name, data in imports():
        print(f"  {name:36}{timed(import_all, data)}")
    print(f"  {'slowest single write':36}{max(writes) * 1000:5.0f} ms")
    print("Refusals (target: under 2 s)")
    for name, data in refusals():
        print(f"  {name:36}{timed(refuse, data)}")


if __name__ == "__main__":
    main()
