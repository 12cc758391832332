import resource
import socket
import ssl
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from config.request_limits import UPLOADS, limit_for
from sessions.staff.first_run import first_run_path
from tests.chromium import assert_accessible
from tests.hosting.laptops import Visitor
from tests.server import Server, sign_in
from tests.services import PATIENCE

MB = 1024 * 1024
MULTIPART = {"Content-Type": "multipart/form-data; boundary=x"}


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE)


def answer_to(device, request):
    device.sendall(request.encode())
    with closing(HTTPResponse(device)) as answer:
        answer.begin()
        return answer.status, answer.read().decode()


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/join/", "256 KB"),
        ("/s/guess/act/", "256 KB"),
        ("/sign-in/?next=/decks/import/", "256 KB"),
        ("/no/such/page", "256 KB"),
        ("/welcome/guess/restore/", "256 KB"),
        ("/groups/new/", "2.5 MB"),
        ("/decks/%69mport/?deck=1", "5 MB"),
    ],
)
def test_the_refusal_comes_before_any_of_the_body_is_sent(server, path, limit):
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {6 * MB}\r\n\r\n"

    with connect(server) as device:
        assert answer_to(device, "GET /join/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")[0] == 200
        status, page = answer_to(device, head)

    assert (status, f"at most {limit}." in page) == (413, True)


def test_each_upload_route_gets_its_limit(db):
    assert {name: limit_for(reverse(name)) for name in UPLOADS} == UPLOADS
    assert limit_for(f"{first_run_path()}restore/") == 1024 * MB


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_large_bodies_are_refused_under_a_cap_on_memory(laptop):
    def post(path, body, **headers):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as device:
            device.request("POST", path, body, MULTIPART | headers)
            return device.getresponse().status

    def kilobytes(name):
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return int(status.partition(f"{name}:")[2].split()[0])

    part = b'--x\r\nContent-Disposition: form-data; name="a"\r\n\r\n\r\n'
    with Server("--data", laptop) as server:
        Visitor(server.url).sign_in()
        before = kilobytes("VmHWM")
        cap = kilobytes("VmData") * 1024 + 100 * MB
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap, cap))

        assert post("/join/", part * (19 * MB // len(part))) == 413
        assert post("/decks/import/", bytes(60 * MB), **{"X-Forwarded-For": "192.0.2.1"}) == 413
        assert post("/join/", (bytes(MB) for _ in range(150))) == 413
        # Within the limit, in chunks, and with no sign-in.
        assert post("/decks/import/", iter([part * (5 * MB // len(part))])) == 302

        assert kilobytes("VmHWM") - before < 30 * 1024
        assert Visitor(server.url).get("/join/").status == 200
    assert "Traceback" not in server.output


def test_a_browser_shows_the_refusal(server, owner, new_page, tmp_path):
    page, video = new_page(), tmp_path / "assembly.mp4"
    video.write_bytes(bytes(40 * MB))
    sign_in(page, server, owner)
    page.goto(f"{server.url}/decks/import/")
    page.locator("[type=file]").set_input_files(video)

    # Past the page's own check of the size.
    page.locator("[type=file]").evaluate("field => field.form.submit()")

    expect(page.get_by_role("heading").first).to_contain_text("This page takes at most 5 MB")
    assert_accessible(page)


def test_a_screen_past_the_limit_of_windows_is_told_so_and_the_rest_go_on(laptop):
    small_limit = (
        "import django; django.setup(); from config.server import http_limits as door;"
        "door.MOST_CONNECTIONS, door.SPARE_CONNECTIONS = 30, 10;"
        "from config.cli import main; main()"
    )
    own = "GET /join/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    tablets = own.replace("Host", "X-Forwarded-For: 192.0.2.1\r\nHost")
    command = sys.executable, "-c", small_limit
    env = {"CIRCLEDECK_DATA": laptop, "DJANGO_SETTINGS_MODULE": "config.settings"}
    with Server(env=env, command=command) as server, ExitStack() as stack:
        devices = [stack.enter_context(connect(server)) for _ in range(35)]

        assert devices[34].recv(1) == b""
        status, page = answer_to(devices[23], tablets)
        assert (status, "Too many screens" in page) == (503, True)
        assert answer_to(devices[24], own)[0] == 200
        assert answer_to(devices[0], tablets)[0] == 200


def tls_hello():
    outgoing = ssl.MemoryBIO()
    client = ssl.create_default_context().wrap_bio(ssl.MemoryBIO(), outgoing, False, "localhost")
    with suppress(ssl.SSLWantReadError):
        client.do_handshake()
    return outgoing.read()


@pytest.mark.parametrize("length", [1, None], ids=["its first byte", "all of it"])
def test_a_tls_hello_to_the_plain_port_is_hung_up_on(server, length):
    with connect(server) as device:
        device.settimeout(10)
        device.sendall(tls_hello()[:length])

        assert device.recv(1) == b""


def test_a_body_may_start_as_a_tls_hello_does(server):
    head = b"POST /join/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 1\r\n"

    with connect(server) as device:
        device.sendall(head + b"Expect: 100-continue\r\n\r\n")
        assert b"100 Continue" in device.recv(100)

        assert answer_to(device, "\x16")[0] in (200, 403)
