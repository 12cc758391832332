"""The server's peak memory for awkward deck files and class lists, under a cap. Linux only.

python -m tests.benchmarks.upload_memory
"""

import re
import resource
import time
from pathlib import Path
from urllib.request import Request

from questions.spreadsheets import xlsx_bytes
from tests.benchmarks.deck_import import full_rows, word_list
from tests.benchmarks.school import scratch_django
from tests.live.clients import web_client
from tests.questions.samples import saved, word_xml, workbook, zipped

CAP = 300_000_000
PAGES = {"deck": "/decks/import/", "class list": "/groups/class-list/read/"}


def sheet_xml(rows):
    start = '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    xml = f"{start}<sheetData>{rows}</sheetData></worksheet>"
    return zipped({"xl/worksheets/sheet1.xml": xml}, saved(workbook(Cards=[["Question"]])))


def paragraph(runs):
    return f"<w:p>{runs}</w:p>"


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def files():
    cell, number = f"<w:tc>{paragraph(run('Who?'))}</w:tc>", "<c><v>1</v></c>"
    yield ".docx, a paragraph of 45 MB", word_xml(paragraph(run("Why? " * 9_000_000)))
    yield ".docx, a paragraph of 7 MB", word_xml(paragraph(run("Why? 😀 " * 700_000)))
    yield ".docx, 190,000 runs", word_xml(paragraph(run("Why? ") * 190_000))
    yield ".docx, 390,000 breaks", word_xml(paragraph(f"<w:r>{'<w:br/>' * 390_000}</w:r>"))
    yield ".docx, 7 MB of lines", word_xml(paragraph(run("a\n" * 3_500_000)))
    yield ".docx, 95,000 cells", word_xml(f"<w:tbl>{f'<w:tr>{cell * 50}</w:tr>' * 1900}</w:tbl>")
    yield ".docx, 5,000 cards", word_list(5000)
    yield ".xlsx, 5,000 full cards", xlsx_bytes("Deck", full_rows(5000))
    yield ".xlsx, 240,000 cells", sheet_xml(f"<row>{number * 48}</row>" * 5000)
    yield ".xlsx, 900,000 empty cells", sheet_xml(f"<row>{'<c/>' * 180}</row>" * 5000)
    yield "CSV, 5 MB of commas", ("Question,Name" + "\na" + "," * 250).encode() * 5900
    yield "CSV, 590,000 cells", ("Name" + ",Grade" * 99 + f"\nZoë Li{',ab' * 99}" * 5900).encode()
    yield "CSV, 5 MB with emoji", ("Question,Name" + f"\n😀{'ab ' * 300}?,Zoë" * 5000).encode()
    yield "text, 19,000 marked lines", "".join(f"**{n}**?\n" for n in range(19_000)).encode()
    yield "text, 5 MB in one line", b"Why? " * 1_000_000


def upload(url, cookie, data):
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

    token = "a" * 32
    headers = {
        "Cookie": f"{'='.join(cookie)}; csrftoken={token}",
        "X-CSRFToken": token,
        "Content-Type": MULTIPART_CONTENT,
    }
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("list", data)})
    with web_client().open(Request(url, body, headers)) as answer:
        return answer.read().decode()


def main(environment):
    from tests.factories import FacilitatorFactory
    from tests.server import Server, session_cookie

    cookie = session_cookie(FacilitatorFactory())
    for name, data in files():
        for reader, path in PAGES.items():
            server = Server(env=environment).start()
            try:
                resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
                began = time.perf_counter()
                page = upload(server.url + path, cookie, data)
                took = time.perf_counter() - began
                status = Path(f"/proc/{server.process.pid}/status").read_text()
            finally:
                server.stop()
            peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
            outcome = "refused" if 'role="alert"' in page else "read"
            print(f"{name:30}{reader:12}{peak:4.0f} MB{took:5.1f} s  {outcome}", flush=True)


if __name__ == "__main__":
    with scratch_django() as variables:
        main(variables)
