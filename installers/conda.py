"""Unpacks the packages in conda.lock. Run with a Linux tool's name, prints its folder.

They are not installed: that would write this machine's paths into them, and break the signatures
that Apple silicon insists on.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from rattler import Channel, Client
from rattler.package_streaming import download_and_extract

HERE = Path(__file__).parent
DOWNLOADS = HERE.parent / "build" / "downloads"


def packages(platform: str) -> dict[str, Path]:
    return {name: _unpacked(file, sha256) for name, file, sha256 in _locked(platform)}


def linux_tool(wanted: str) -> Path:
    return next(
        _unpacked(file, sha256) for name, file, sha256 in _locked("linux-64") if name == wanted
    )


def _locked(platform: str) -> list[tuple[str, str, str]]:
    lines = (HERE / "conda.lock").read_text().splitlines()
    rows = (line.split() for line in lines if f" {platform}/" in line)
    return [(Path(file).name.rsplit("-", 2)[0], file, sha256) for sha256, file in rows]


def _unpacked(file: str, sha256: str) -> Path:
    folder = DOWNLOADS / file.removesuffix(".conda")
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            partial = Path(scratch) / "package"
            if asyncio.run(_download(file, partial)) != sha256:
                raise SystemExit(f"{file} does not have the checksum in conda.lock.")
            partial.rename(folder)
    return folder


async def _download(file: str, into: Path) -> str:
    url = Channel("conda-forge").base_url + file
    sha256, _md5 = await download_and_extract(Client.default_client(), url, into)
    return str(sha256.hex())


if __name__ == "__main__":
    print(linux_tool(sys.argv[1]))
