"""What a game feels while a colleague imports and exports the largest deck, on the real server."""

import asyncio
import re
from urllib.request import Request

from tests.benchmarks.load import Table, close_all, measure, open_all
from tests.benchmarks.school import open_tables, scratch_django
from tests.live.clients import web_client

TABLES, EVERY, SECONDS, MOST_IMPORTS = 10, 1, 15, 10


def import_and_export(url, cookie, workbook):
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

    from questions.models import Deck

    token = "a" * 32
    headers = {
        "Cookie": f"{'='.join(cookie)}; csrftoken={token}",
        "X-CSRFToken": token,
        "Content-Type": MULTIPART_CONTENT,
    }

    def fetch(path, **fields):
        body = encode_multipart(BOUNDARY, fields) if fields else None
        with web_client().open(Request(url + path, body, headers)) as answer:
            return answer.read()

    preview = fetch("/decks/import/", file=SimpleUploadedFile("deck.xlsx", workbook)).decode()
    source = re.search(r'name="source" value="([^"]+)"', preview)[1]
    fetch("/decks/import/preview/", source=source, name="Big", confirm="")
    deck = Deck.objects.latest("pk")
    assert deck.questions.count() == 5000
    fetch(f"/decks/{deck.pk}/export.xlsx")


async def compare(url, paths, workbook):
    tables = await open_all(Table, [[(url + path, key) for path, key in each] for each in paths])
    quiet = await measure(tables, SECONDS, EVERY)
    playing = asyncio.create_task(measure(tables, SECONDS, EVERY))
    for _ in range(MOST_IMPORTS):
        if not playing.done():
            await asyncio.to_thread(import_and_export, url, paths[0][-1][1], workbook)
    for name, timings in (("quiet", quiet), ("importing and exporting", await playing)):
        print(
            f"{name:24} median {timings.p50_ms:.0f} ms, slowest {max(timings.taps) * 1000:.0f} ms, "
            f"{timings.lost} lost"
        )
    await close_all(tables)


def main():
    with scratch_django() as environment:
        from questions.spreadsheets import xlsx_bytes
        from tests.benchmarks.deck_import import full_rows
        from tests.server import Server

        paths, workbook = open_tables(TABLES), xlsx_bytes("Deck", full_rows(5000))
        server = Server(env=environment).start()
        try:
            asyncio.run(compare(server.url, paths, workbook))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
