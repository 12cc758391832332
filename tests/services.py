"""Real PostgreSQL, Redis and nginx on loopback, each in a folder that is thrown away.

`python -m tests.services COMMAND` runs the command with DATABASE_URL set to such a PostgreSQL.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

PATIENCE = 120


def free_port():
    """Below the ports of outgoing connections, which could take it before the server starts."""
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def program(name):
    """Debian keeps these off an ordinary user's PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    if not found:
        raise RuntimeError(f"{name} is not installed. .ci/run lists the packages.")
    return found


def wait_until(is_ready, process):
    deadline = time.monotonic() + PATIENCE
    while not is_ready():
        assert process.poll() is None, f"{process.args[0]} stopped"
        assert time.monotonic() < deadline, f"{process.args[0]} did not start"
        time.sleep(0.05)


@contextmanager
def running(command, port, stop_with=signal.SIGTERM, **options):
    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as process:
        try:
            wait_until(listens, process)
            yield process
        finally:
            process.send_signal(stop_with)


@contextmanager
def postgresql(*options):
    """Gives the URL of an empty database."""
    port, password = free_port(), secrets.token_hex(16)
    with tempfile.TemporaryDirectory(prefix="circledeck-postgresql-") as name:
        folder = Path(name)
        (folder / "password").write_text(password)
        account = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            account["user"] = "nobody"
            shutil.chown(folder, "nobody")
            shutil.chown(folder / "password", "nobody")
        create = ["-D", "data", "-U", "circledeck", "-A", "scram-sha-256", "--pwfile=password"]
        create += ["--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(
            [program("initdb"), *create], check=True, stdout=subprocess.DEVNULL, **account
        )
        serve = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""]
        serve += ["-N", "300", "-c", "log_min_messages=panic", *options]
        ask = [program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port)]
        with running(serve, port, signal.SIGINT, **account) as process:
            wait_until(lambda: subprocess.run(ask).returncode == 0, process)
            yield f"postgres://circledeck:{password}@127.0.0.1:{port}/postgres"


def redis(port):
    options = ["--bind", "127.0.0.1", "--port", port, "--save", ""]
    return running([program("redis-server"), *options], port)


@contextmanager
def nginx(site, port, folder):
    """`site` is what would go in sites-enabled."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; "
        "events { worker_connections 2048; }"
        f"http {{ access_log {folder}/access.log; {scratch}\n{site}\n}}"
    )
    command = [program("nginx"), "-c", folder / "nginx.conf", "-e", folder / "error.log"]
    with running(command, port):
        yield


if __name__ == "__main__":
    # No test cuts the power, and waiting for the disk slows the emptying of every table.
    with postgresql("-c", "fsync=off") as url:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": url}))
