"""Builds every download into dist/. `make installers` runs it."""

import hashlib
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from installers import bundle, conda, macos, windows

DIST = bundle.ROOT / "dist"
BUILDS = (windows.build, *(partial(macos.build, processor) for processor in macos.PROCESSORS))


def main() -> None:
    DIST.mkdir(exist_ok=True)
    bundle.remove(DIST, ["Circledeck-*", "SHA256SUMS"])
    conda.linux_tool("python")  # Fetched once, before the builds share it.
    # The folder is gone afterward, so nothing can pass a test by leaning on it.
    with tempfile.TemporaryDirectory(prefix="circledeck-build-") as scratch:
        bundle.run(bundle.UV, "build", "--quiet", "--wheel", "--out-dir", scratch, bundle.ROOT)
        (wheel,) = Path(scratch).glob("*.whl")

        def make(build: Callable[[Path, Path, Path], Path]) -> Path:
            return build(wheel, Path(tempfile.mkdtemp(dir=scratch)), DIST)

        with ThreadPoolExecutor(2) as builders:
            downloads = list(builders.map(make, BUILDS))
    sums = (f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in downloads)
    (DIST / "SHA256SUMS").write_text("".join(sums))
    for file in downloads:
        print(f"dist/{file.name}: {file.stat().st_size / 1e6:.0f} MB")


main()
