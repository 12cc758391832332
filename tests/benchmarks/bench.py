"""`make bench`: real games on the real server, beside a bare Channels echo. Loopback only."""

import argparse
import asyncio
import gc
import json
import os
import resource
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from statistics import mean

from tests.benchmarks.load import EchoTable, Table, Timings, close_all, measure, open_all, silent
from tests.benchmarks.school import open_tables, scratch_django
from tests.services import free_port, postgresql, redis

TABLES, CROWD, EVERY = 50, 200, 2
WARM_SECONDS, CROWD_SECONDS = 2, 60
TURNS, PACED_SECONDS, SATURATED_SECONDS = 5, 4, 2


@contextmanager
def baseline_server(port):
    daphne = [sys.executable, "-m", "daphne", "-v", "0", "-b", "127.0.0.1", "-p", str(port)]
    with subprocess.Popen([*daphne, "tests.benchmarks.baseline:application"]) as process:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


async def in_turns(echoes, tables, seconds, every):
    """A shared machine's speed drifts within seconds. Taking turns gives both the same drift."""
    baseline, ours = Timings(), Timings()
    for _ in range(TURNS):
        async with silent(tables):
            await measure(echoes, seconds, every, baseline)
        await measure(tables, seconds, every, ours)
    return baseline, ours


def sealing_ms(tables):
    """The server's time to open a tap and seal its five pushes, JSON included, on real ones."""
    from sessions.live.sealing import seal, unseal

    seconds = []
    for table in tables * 20:
        seat, tap = table.next_tap()
        data, began = seat.line.pack(tap), time.perf_counter()
        assert unseal(data, seat.line.key)
        for tablet in table.sockets[:5]:
            seal(tablet.last_push, tablet.line.key)
        seconds.append(time.perf_counter() - began)
    return mean(seconds) * 1000


async def run(baseline_url, servers, paths):
    """With several servers, each table's screens are spread over all of them."""
    screens = [
        [(servers[n % len(servers)].url + path, cookie) for n, (path, cookie) in enumerate(table)]
        for table in paths
    ]
    echoes = await open_all(
        EchoTable, [[(f"{baseline_url}/{n}/", None)] * 6 for n in range(TABLES)]
    )
    tables = await open_all(Table, screens[:TABLES])
    for each in (echoes, tables):
        await measure(each, WARM_SECONDS, every=0)
    gc.collect()
    gc.freeze()  # This process's own pauses would count against the server.
    base_paced, our_paced = await in_turns(echoes, tables, PACED_SECONDS, EVERY)
    base_saturated, our_saturated = await in_turns(echoes, tables, SATURATED_SECONDS, every=0)
    await close_all(echoes)
    sealing = sealing_ms(tables)
    tables += await open_all(Table, screens[TABLES:], first_seed=TABLES)
    crowd = await measure(tables, CROWD_SECONDS, EVERY)
    megabytes = sum(resident_megabytes(server.process.pid) for server in servers)
    await close_all(tables)
    return (base_paced, base_saturated), (our_paced, our_saturated, sealing, crowd, megabytes)


def resident_megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def report(crowd_size, baseline, ours):
    (base_paced, base_saturated), (paced, saturated, sealing, crowd, megabytes) = baseline, ours
    rows = [
        (f"median at {TABLES} tables, ms", paced.p50_ms, base_paced.p50_ms),
        (f"p99 at {TABLES} tables, ms", paced.p99_ms, base_paced.p99_ms),
        ("saturated moves a second", saturated.per_second, base_saturated.per_second),
    ]
    print(f"{'':30}{'Circledeck':>12}{'baseline':>12}{'ratio':>8}")
    for name, value, base in rows:
        print(f"{name:30}{value:12.1f}{base:12.1f}{value / base:8.2f}")
    share = sealing * saturated.per_second / 1000
    print(f"sealing a move: {sealing:.2f} ms, {share:.1%} of a saturated move")
    print(
        f"{crowd_size} tables for {CROWD_SECONDS} s: {len(crowd.taps)} moves, {crowd.lost} lost, "
        f"median {crowd.p50_ms:.1f} ms, p99 {crowd.p99_ms:.1f} ms, {megabytes:.0f} MB"
    )
    summary = {
        "p50_ratio": round(paced.p50_ms / base_paced.p50_ms, 2),
        "p99_ms": round(paced.p99_ms, 1),
        "throughput_ratio": round(saturated.per_second / base_saturated.per_second, 2),
        "sealing_share": round(share, 3),
        "rss_mb": round(megabytes),
        "lost": paced.lost + saturated.lost + crowd.lost,
    }
    print(json.dumps(summary))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, default=1, help="more start PostgreSQL and Redis")
    parser.add_argument("--crowd", type=int, default=CROWD, help="tables in the last minute")
    flags = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))

    with ExitStack() as stack:
        if flags.processes > 1:
            os.environ["DATABASE_URL"] = stack.enter_context(postgresql())
            stack.enter_context(redis(port := free_port()))
            os.environ["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"
        environment = stack.enter_context(scratch_django())
        from tests.server import Server

        paths = open_tables(max(TABLES, flags.crowd))
        baseline_url = stack.enter_context(baseline_server(free_port()))
        servers = [Server(env=environment).start() for _ in range(flags.processes)]
        for server in servers:
            stack.callback(server.stop)
        report(len(paths), *asyncio.run(run(baseline_url, servers, paths)))


if __name__ == "__main__":
    main()
