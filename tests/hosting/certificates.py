"""A certificate for this machine, signed through an intermediate as real ones are."""

import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.chromium import TABLET_HOST


@dataclass
class Certificate:
    chain: Path
    key: Path
    trust: ssl.SSLContext


def make_certificate(folder):
    def issue(name, signer, *extensions):
        command = ["openssl", "req", "-x509", "-nodes", "-newkey", "ec", "-days", "2"]
        command += ["-pkeyopt", "ec_paramgen_curve:prime256v1", "-subj", f"/CN={name}"]
        command += ["-keyout", f"{name}.key", "-out", f"{name}.pem"]
        command += ["-CA", f"{signer}.pem", "-CAkey", f"{signer}.key"] if signer else []
        command += [part for extension in extensions for part in ("-addext", extension)]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return (folder / f"{name}.pem").read_text()

    root = issue("root", None, "keyUsage=keyCertSign")
    intermediate = issue("intermediate", "root", "keyUsage=keyCertSign")
    names = f"subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:{TABLET_HOST}"
    leaf = issue("leaf", "intermediate", names, "basicConstraints=CA:FALSE")
    chain = folder / "fullchain.pem"
    chain.write_text(leaf + intermediate)
    trust = ssl.create_default_context(cadata=root)
    # The tests' threaded socket client sometimes hangs on TLS 1.3's session tickets.
    trust.maximum_version = ssl.TLSVersion.TLSv1_2
    return Certificate(chain, folder / "leaf.key", trust)
