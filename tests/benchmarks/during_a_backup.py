"""What a game feels while a large database is backed up again and again, on the real server."""

import asyncio
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import Request

from tests.benchmarks.load import Table, close_all, measure, open_all
from tests.benchmarks.school import open_tables, scratch_django
from tests.live.clients import web_client

TABLES, EVERY, SECONDS, MEGABYTES = 10, 1, 15, 50


def back_up_now(url, cookie):
    token = "a" * 32
    headers = {"Cookie": f"{'='.join(cookie)}; csrftoken={token}", "X-CSRFToken": token}
    started = time.monotonic()
    with web_client().open(Request(f"{url}/settings/backups/now/", b"", headers)) as answer:
        assert b"not working" not in answer.read()
    return time.monotonic() - started


def report(name, timings, more=""):
    slowest = max(timings.taps) * 1000
    print(f"{name:7} median {timings.p50_ms:.0f} ms, slowest {slowest:.0f} ms,", end=" ")
    print(f"{timings.lost} lost{more}")


async def compare(url, paths, stick):
    from sessions.backups.plan import change_plan

    tables = await open_all(Table, [[(url + path, key) for path, key in each] for each in paths])
    report("quiet", await measure(tables, SECONDS, EVERY))
    for name, passphrase in ("plain", ""), ("locked", "a passphrase"):
        change_plan(folder=stick, passphrase=passphrase)
        playing, seconds = asyncio.create_task(measure(tables, SECONDS, EVERY)), []
        while not playing.done():
            seconds.append(await asyncio.to_thread(back_up_now, url, paths[0][-1][1]))
        report(name, await playing, f"; {len(seconds)} backups, at most {max(seconds):.1f} s each")
    await close_all(tables)


def main():
    with scratch_django() as environment, tempfile.TemporaryDirectory() as stick:
        from django.db import connection

        from sessions.staff.models import Facilitator
        from tests.server import Server

        paths = open_tables(TABLES)
        Facilitator.objects.update(is_superuser=True)
        with connection.cursor() as cursor:
            cursor.execute("CREATE TABLE ballast (words)")
            cursor.executemany("INSERT INTO ballast VALUES (%s)", [["x" * 1000]] * MEGABYTES * 1000)
        server = Server(env=environment).start()
        try:
            asyncio.run(compare(server.url, paths, stick))
            if sys.platform == "linux":
                status = Path(f"/proc/{server.process.pid}/status").read_text()
                print(f"server's peak {int(status.partition('VmHWM:')[2].split()[0]) // 1024} MB")
        finally:
            server.stop()


if __name__ == "__main__":
    main()
