"""Circledeck-VERSION-mac-PROCESSOR.zip, which holds Circledeck.app."""

import os
import plistlib
import subprocess
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from installers import bundle, conda, mach_o

OLDEST = 13
PYTHON = f"python{bundle.PYTHON}"
UNUSED = (
    "libpython*",
    "*/lib-dynload/readline.*",
    "*/lib-dynload/_curses*",
    "*/lib-dynload/_*test*",
    "tk8.6/demos",
)
SCRIPT = """\
#!/bin/sh
contents="$(cd "$(dirname "$0")/.." && pwd)"
export TCL_LIBRARY="$contents/lib/tcl8.6" TK_LIBRARY="$contents/lib/tk8.6"
exec "$contents/MacOS/{python}" -I -B {arguments} "$@"
"""


@dataclass(frozen=True)
class Processor:
    name: str
    apple: str
    conda: str
    wheels: str


PROCESSORS = (
    Processor("apple-silicon", "arm64", "osx-arm64", "aarch64-apple-darwin"),
    Processor("intel", "x86_64", "osx-64", "x86_64-apple-darwin"),
)


def build(processor: Processor, wheel: Path, scratch: Path, dist: Path) -> Path:
    contents, packages = scratch / "Circledeck.app" / "Contents", conda.packages(processor.conda)
    resources = contents / "Resources"
    for package in packages.values():
        wanted = ["lib/*.dylib", f"lib/{PYTHON}", "lib/tcl8", "lib/tcl8.6", "lib/tk8.6"]
        bundle.copy(package, wanted, resources / "lib")
    # In MacOS/, so that the window has the app's name and icon. It looks for ../lib.
    bundle.copy(packages["python"], [f"bin/{PYTHON}"], contents / "MacOS")
    (contents / "lib").symlink_to("Resources/lib")
    bundle.remove(resources / "lib", UNUSED)
    library = resources / "lib" / PYTHON
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{OLDEST}.0"}
    bundle.fill_library(library, wheel, processor.wheels, env)
    bundle.gather_licenses(packages, library, resources / "licenses")

    _write_script(contents / "MacOS" / "Circledeck", "-m config.server.desktop")
    _write_script(resources / "circledeck", f"-c '{bundle.COMMAND}'")
    Image.open(bundle.ICON).save(resources / "Circledeck.icns")
    (contents / "Info.plist").write_bytes(plistlib.dumps(_description(processor)))
    if faults := mach_o.faults(contents / "MacOS" / PYTHON, contents, processor.apple, OLDEST):
        raise SystemExit("\n".join(faults))

    # A publisher signs and notarizes Circledeck.app here.
    archive = dist / f"Circledeck-{bundle.VERSION}-mac-{processor.name}.zip"
    subprocess.run(["zip", "-qry", archive, "Circledeck.app"], cwd=scratch, check=True)
    return archive


def _write_script(path: Path, arguments: str) -> None:
    path.write_text(SCRIPT.format(python=PYTHON, arguments=arguments))
    path.chmod(0o755)


def _description(processor: Processor) -> dict[str, object]:
    return {
        "CFBundleExecutable": "Circledeck",
        "CFBundleIconFile": "Circledeck.icns",
        "CFBundleIdentifier": "app.circledeck.Circledeck",
        "CFBundleName": "Circledeck",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": bundle.VERSION,
        "CFBundleVersion": bundle.VERSION,
        # A script names no processor, and macOS would ask for Rosetta.
        "LSArchitecturePriority": [processor.apple],
        "LSMinimumSystemVersion": f"{OLDEST}.0",
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "The children’s tablets reach Circledeck over Wi-Fi.",
    }
