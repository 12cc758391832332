"""What Linux can tell of whether macOS will load a program: signatures, load paths, system."""

import hashlib
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from macholib import mach_o
from macholib.MachO import MachO
from macholib.util import is_platform_file

CPU_TYPES = {"arm64": 0x0100000C, "x86_64": 0x01000007}
CODE_DIRECTORY = 0xFADE0C02
HASHES = {1: "sha1", 2: "sha256"}
SYSTEM = ("/usr/lib/", "/System/Library/")


def faults(program: Path, contents: Path, processor: str, oldest: int) -> list[str]:
    inherited = _search_paths(program, _code_for(program, processor))
    found = []
    for file in contents.rglob("*"):
        if file.is_file() and is_platform_file(str(file)):
            if code := _code_for(file, processor):
                own = [
                    *_signature_faults(file, code, required=processor == "arm64"),
                    *_missing_libraries(file, code, inherited, contents),
                    *_too_new(code, oldest),
                ]
            else:
                own = [f"has no code for {processor}"]
            found += [f"{file.relative_to(contents)} {fault}" for fault in own]
    return found


def _code_for(file: Path, processor: str) -> Any:
    slices = MachO(str(file), allow_unknown_load_commands=True).headers
    return next((each for each in slices if each.header.cputype == CPU_TYPES[processor]), None)


def _commands(code: Any, kind: int) -> list[tuple[Any, bytes]]:
    return [(command, data) for load, command, data in code.commands if load.cmd == kind]


def _signature_faults(file: Path, code: Any, required: bool) -> Iterator[str]:
    """A signature lists the hash of each page, and macOS kills a program if one differs."""
    signatures = _commands(code, mach_o.LC_CODE_SIGNATURE)
    if required and not signatures:
        yield "is not signed"
    for command, _ in signatures:
        image = file.read_bytes()[code.offset : code.offset + code.size]
        blob = image[command.dataoff :]
        (count,) = struct.unpack_from(">I", blob, 8)
        parts = [blob[start:] for _, start in struct.iter_unpack(">II", blob[12 : 12 + 8 * count])]
        directories = [part for part in parts if int.from_bytes(part[:4]) == CODE_DIRECTORY]
        if not (directories and all(_pages_match(image, each) for each in directories)):
            yield "has a broken signature"


def _pages_match(image: bytes, directory: bytes) -> bool:
    at, pages, limit, size, kind, shift = struct.unpack_from(">16xI8xIIBBxB", directory)
    signed, page = image[:limit], 1 << shift
    hashes = (hashlib.new(HASHES[kind], signed[n * page : (n + 1) * page]) for n in range(pages))
    return b"".join(each.digest() for each in hashes) == directory[at : at + pages * size]


def _search_paths(file: Path, code: Any) -> list[str]:
    paths = (data.rstrip(b"\0").decode() for _, data in _commands(code, mach_o.LC_RPATH))
    return [path.replace("@loader_path", str(file.parent)) for path in paths]


def _missing_libraries(
    file: Path, code: Any, inherited: list[str], contents: Path
) -> Iterator[str]:
    for _, _, name in code.walkRelocatables():
        if name.startswith(SYSTEM):
            continue
        beside = name.replace("@loader_path", str(file.parent))
        places = (
            Path(beside.replace("@rpath", path)) for path in _search_paths(file, code) + inherited
        )
        if not any(
            place.exists() and place.resolve().is_relative_to(contents.resolve())
            for place in places
        ):
            yield f"loads {name}, which is not in the app"


def _too_new(code: Any, oldest: int) -> Iterator[str]:
    needs = [command.minos for command, _ in _commands(code, mach_o.LC_BUILD_VERSION)]
    needs += [command.version for command, _ in _commands(code, mach_o.LC_VERSION_MIN_MACOSX)]
    if not needs or max(needs) > oldest << 16:
        yield f"is not built for macOS {oldest}"
