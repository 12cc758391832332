"""Times every record page with 500 children and 5,000 sessions, and with a tenth of that.

    python -m tests.benchmarks.record_pages [PART OF A PAGE'S NAME]

One facilitator leads every group, which is the worst case. A time covers the whole request inside
Django, on a temporary SQLite database. "cpu" leaves out waiting for the disk or a busy machine.
"""

import os
import sys
import time
from statistics import median

import django

import tests.environment  # noqa: F401

TARGET_MS = 200
RUNS = 7
WEEKS = 50
GROUPS = {"tenth": 10, "full": 100}


def measure(client, url):
    from django.db import connection

    wall, cpu, queries = [], [], []

    def count(execute, *query):
        queries[-1] += 1
        return execute(*query)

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


def measure_all(groups, only):
    from django.core.management import call_command
    from django.test import Client

    from tests.factories import FacilitatorFactory
    from tests.records.caseload import make_caseload, record_pages, service_logs

    call_command("flush", interactive=False, verbosity=0)
    facilitator = FacilitatorFactory(time_zone="America/Chicago")
    pages = record_pages(make_caseload(facilitator, groups, WEEKS)[0]) | service_logs(days=30)
    client = Client(headers={"host": "localhost"})
    client.force_login(facilitator)
    return {name: measure(client, url) for name, url in pages.items() if only in name}


def main(only=""):
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    tenth, full = (measure_all(groups, only) for groups in GROUPS.values())
    print(f"{'':32}{'a tenth':>24}{'full size':>24}")
    print(f"{'page':32}" + f"{'ms':>8}{'cpu ms':>8}{'queries':>8}" * 2)
    for name in full:
        cells = (f"{ms:8.0f}{cpu:8.0f}{count:8}" for ms, cpu, count in (tenth[name], full[name]))
        slow = f"  over {TARGET_MS} ms" if full[name][0] >= TARGET_MS else ""
        growing = "  more queries" if full[name][2] > tenth[name][2] else ""
        print(f"{name:32}{''.join(cells)}{slow}{growing}")


if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)  # It empties its database, so never the user's own.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    main(*sys.argv[1:2])
