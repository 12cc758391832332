"""Tables of six sockets that play as browsers would, and the time that each tap takes."""

import asyncio
import random
import re
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from statistics import median, quantiles

from websockets.asyncio.client import connect

from tests.live.clients import Shown
from tests.live.sealed import beside, line_of

PING_AFTER_SILENCE, PING_AT_LEAST_EVERY = 2, 3
PING = {"writing": False}
SCRIPTS_TICK = 0.2
LOST_AFTER = 10
SWEEP_AND_A_HALF = 1.5
VERSION = re.compile(r'data-version="(\d+)"')


@dataclass
class Timings:
    seconds: float = 0
    taps: list = field(default_factory=list)
    lost: int = 0

    @property
    def p50_ms(self):
        return median(self.taps) * 1000

    @property
    def p99_ms(self):
        return quantiles(self.taps, n=100)[-1] * 1000

    @property
    def per_second(self):
        return len(self.taps) / self.seconds


class Socket(Shown):
    def __init__(self, connection, line):
        self.connection, self.line, self.regions, self.has = connection, line, {}, 0
        self.heard_at, self.last_push = 0, None

    async def send(self, message):
        await self.connection.send(self.line.pack(message))

    def next_ping(self, last):
        return min(max(last, self.heard_at) + PING_AFTER_SILENCE, last + PING_AT_LEAST_EVERY)


class Table:
    """Plays a real game by tapping what the seats show."""

    ssl = None

    def __init__(self, seed):
        self.sockets, self.tasks, self.chance = [], [], random.Random(seed)
        self.wanted, self.arrived, self.pings = 0, None, True

    async def open(self, screens):
        for url, cookie in screens:
            connection = await connect(
                beside(url, "socket/").replace("http", "ws", 1),
                ssl=self.ssl,
                origin=re.match(r"\w+://[^/]+", url)[0],
                additional_headers={"Cookie": "=".join(cookie)} if cookie else None,
                proxy=None,
                ping_interval=None,
                open_timeout=60,
            )
            socket = Socket(connection, line_of(url))
            self.sockets.append(socket)
            await self.greet(socket)
            self.tasks.append(asyncio.create_task(self.listen(socket)))

    async def greet(self, socket):
        await socket.send(PING)
        self.read(socket, await socket.connection.recv())
        self.tasks.append(asyncio.create_task(self.ping(socket)))

    async def ping(self, socket):
        """As connection.js does."""
        await asyncio.sleep(self.chance.uniform(0, PING_AT_LEAST_EVERY))
        while True:
            if self.pings:
                await socket.send(PING)
            pinged_at = time.monotonic()
            while (wait := socket.next_ping(pinged_at) - time.monotonic()) > 0:
                await asyncio.sleep(wait + self.chance.uniform(0, SCRIPTS_TICK))

    async def listen(self, socket):
        async for text in socket.connection:
            socket.heard_at = time.monotonic()
            self.read(socket, text)
            waiting = self.arrived and not self.arrived.done()
            if waiting and all(each.has >= self.wanted for each in self.sockets):
                self.arrived.set_result(time.perf_counter())

    def read(self, socket, text):
        message = socket.line.unpack(text)
        socket.regions.update(regions := message.get("regions", {}))
        if "stage" in regions:
            socket.last_push = message
            socket.has = int(VERSION.search(regions["stage"])[1])

    def next_tap(self):
        for seat in self.sockets[:4]:
            if controls := seat.controls("play", "said", "again"):
                return seat, {"action": seat.message_for(self.chance.choice(controls))}
        raise TimeoutError("The screens disagree, since one is still behind.")

    async def tap(self):
        """The seconds from the tap until the last of the six screens has the new version."""
        socket, message = self.next_tap()
        self.wanted, self.arrived = socket.has + 1, asyncio.get_running_loop().create_future()
        began = time.perf_counter()
        await socket.send(message)
        async with asyncio.timeout(LOST_AFTER):
            return await self.arrived - began

    async def play(self, timings, seconds, every):
        ends_at = time.monotonic() + seconds
        # Each tap falls anywhere in its period, so that tables do not march in step.
        period_from = time.monotonic()
        while (due := period_from + self.chance.uniform(0, every)) < ends_at:
            if every:
                await asyncio.sleep(due - time.monotonic())
            try:
                timings.taps.append(await self.tap())
            except TimeoutError:
                timings.lost += 1
                await asyncio.sleep(1)
            period_from = period_from + every if every else time.monotonic()

    async def close(self):
        for task in self.tasks:
            task.cancel()
        for socket in self.sockets:
            with suppress(OSError):
                await socket.connection.close()


class EchoTable(Table):
    """The same taps and timing, against the baseline."""

    async def greet(self, socket):
        pass

    def read(self, socket, text):
        socket.has = socket.line.unpack(text)["version"]

    def next_tap(self):
        return self.sockets[0], {"version": self.sockets[0].has + 1}


async def open_all(kind, tables_of_screens, first_seed=0):
    tables = [kind(first_seed + number) for number in range(len(tables_of_screens))]
    for table, screens in zip(tables, tables_of_screens, strict=True):
        await table.open(screens)
    return tables


async def measure(tables, seconds, every, adding_to=None):
    """`every` is the seconds between a table's taps; 0 taps as fast as the screens follow."""
    timings, began = adding_to or Timings(), time.monotonic()
    await asyncio.gather(*(table.play(timings, seconds, every) for table in tables))
    timings.seconds += time.monotonic() - began
    return timings


@asynccontextmanager
async def silent(tables):
    """Stops their pings, which would take processor time from what is being measured."""
    for table in tables:
        table.pings = False
    yield
    for table in tables:
        table.pings = True
        for socket in table.sockets:
            await socket.send(PING)
    # Every console is now told at once that its tablets are back, which no real room would see.
    await asyncio.sleep(SWEEP_AND_A_HALF)


async def close_all(tables):
    await asyncio.gather(*(table.close() for table in tables))
