"""Times the page's answer to a class list of 5,000 rows and 12 columns.

python -m tests.benchmarks.class_list
"""

import csv
import io
import time

from openpyxl import Workbook

from tests.benchmarks.school import scratch_django

HEADINGS = ["Student ID", "First name", "Last name", "Grade", "Teacher", *"ABCDEFG"]
ROWS = [
    [10_000 + n, f"Zoë{n}", f"Núñez{n}", n % 6, f"Quill{n % 40}", *["Something"] * 7]
    for n in range(5000)
]


def files():
    text, book, workbook = io.StringIO(), Workbook(), io.BytesIO()
    csv.writer(text).writerows([HEADINGS, *ROWS])
    for row in (HEADINGS, *ROWS):
        book.active.append(row)
    book.save(workbook)
    return {"list.csv": text.getvalue().encode("cp1252"), "list.xlsx": workbook.getvalue()}


def main():
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from tests.factories import FacilitatorFactory

    client = Client(headers={"host": "localhost"})
    client.force_login(FacilitatorFactory())
    client.get("/groups/class-list/")
    for name, data in files().items():
        began, began_cpu = time.perf_counter(), time.process_time()
        page = client.post("/groups/class-list/read/", {"file": SimpleUploadedFile(name, data)})
        wall, cpu = time.perf_counter() - began, time.process_time() - began_cpu
        assert page.text.count('name="children"') == len(ROWS)
        print(f"{name:10}{wall:6.2f} s{cpu:6.2f} s of processor time")


if __name__ == "__main__":
    with scratch_django():
        main()
