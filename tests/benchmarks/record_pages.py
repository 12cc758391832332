"""Times every record page with 500 children and 5,000 sessions, and with a tenth of that.

    python -m tests.benchmarks.record_pages [--data FOLDER] [PART OF A PAGE'S NAME]

One facilitator leads every group, which is the worst case. A time covers the whole request inside
Django, on a temporary SQLite database. "cpu" leaves out waiting for the disk or a busy machine.
The queries leave out the writing of the access log, which SQLite takes in batches.
"""

import argparse
import gc
import os
import shutil
import time
from pathlib import Path
from statistics import median

import django

import tests.environment  # noqa: F401

TARGET_MS, DOWNLOAD_TARGET_MS = 200, 1000
DOWNLOADS = ("service log", "all progress reports")
RUNS = 5
WEEKS = 50
GROUPS = {"tenth": 10, "full": 100}


def measure(client, url):
    from django.db import connection

    wall, cpu, queries = [], [], []

    def count(execute, sql, *rest):
        queries[-1] += 'INTO "staff_access"' not in sql
        return execute(sql, *rest)

    assert client.get(url).status_code == 200, url
    with connection.execute_wrapper(count):
        for _ in range(RUNS):
            queries.append(0)
            began, began_cpu = time.perf_counter(), time.process_time()
            client.get(url)
            wall.append(time.perf_counter() - began)
            cpu.append(time.process_time() - began_cpu)
    # The fewest, because now and then a request also renews the sign-in.
    return median(wall) * 1000, median(cpu) * 1000, min(queries)


def load_caseload(groups, folder):
    """Pages are timed on a copy, so that the access log in `folder` does not grow."""
    from django.core.management import call_command
    from django.db import connection

    from tests.factories import FacilitatorFactory
    from tests.records.caseload import make_caseload

    database = Path(connection.settings_dict["NAME"])
    kept = folder / f"{groups}-groups.sqlite3"
    connection.close()
    database.unlink(missing_ok=True)
    if kept.exists():
        shutil.copyfile(kept, database)
    call_command("migrate", verbosity=0)
    if not kept.exists():
        make_caseload(FacilitatorFactory(time_zone="America/Chicago"), groups, WEEKS)
        folder.mkdir(parents=True, exist_ok=True)
        connection.cursor().execute("VACUUM INTO %s", [str(kept)])


def measure_all(groups, folder, only):
    from django.test import Client

    from sessions.roster.models import Group
    from tests.records.caseload import record_pages, service_logs

    load_caseload(groups, folder)
    group = Group.objects.earliest("pk")
    pages = record_pages(group) | service_logs(days=30)
    client = Client(headers={"host": "localhost"})
    client.force_login(group.owner)
    client.get("/")
    gc.freeze()  # As the server does once it has started.
    return {name: measure(client, url) for name, url in pages.items() if only in name}


def main(folder, only):
    tenth, full = (measure_all(groups, folder, only) for groups in GROUPS.values())
    print(f"{'':32}{'a tenth':>24}{'full size':>24}")
    print(f"{'page':32}" + f"{'ms':>8}{'cpu ms':>8}{'queries':>8}" * 2)
    for name in full:
        cells = (f"{ms:8.0f}{cpu:8.0f}{count:8}" for ms, cpu, count in (tenth[name], full[name]))
        target = DOWNLOAD_TARGET_MS if name.startswith(DOWNLOADS) else TARGET_MS
        slow = f"  over {target} ms" if full[name][0] >= target else ""
        growing = "  more queries" if full[name][2] > tenth[name][2] else ""
        print(f"{name:32}{''.join(cells)}{slow}{growing}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("only", nargs="?", default="", help="part of a page's name")
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ["CIRCLEDECK_DATA"],
        help="a folder in which to keep the made-up data for the next run",
    )
    arguments = parser.parse_args()
    os.environ.pop("DATABASE_URL", None)  # It empties its database, so never the user's own.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    main(arguments.data, arguments.only)
