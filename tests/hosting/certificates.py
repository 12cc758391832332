"""A certificate for this machine, signed through an intermediate as real ones are."""

import ssl
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.chromium import TABLET_HOST

SIGNS_CERTIFICATES = x509.KeyUsage(
    key_cert_sign=True,
    content_commitment=False,
    crl_sign=False,
    data_encipherment=False,
    decipher_only=False,
    digital_signature=False,
    encipher_only=False,
    key_agreement=False,
    key_encipherment=False,
)


@dataclass
class Certificate:
    chain: Path
    key: Path
    trust: ssl.SSLContext


def make_certificate(folder):
    keys, now = {}, datetime.now(UTC)

    def issue(name, signer, extension):
        keys[name] = ec.generate_private_key(ec.SECP256R1())
        public, signers = keys[name].public_key(), keys[signer].public_key()
        signed = (
            x509.CertificateBuilder()
            .subject_name(x509.Name.from_rfc4514_string(f"CN={name}"))
            .issuer_name(x509.Name.from_rfc4514_string(f"CN={signer}"))
            .public_key(public)
            .serial_number(x509.random_serial_number())
            .not_valid_before(now)
            .not_valid_after(now + timedelta(days=2))
            .add_extension(x509.BasicConstraints(name != "leaf", None), critical=True)
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(public), critical=False)
            .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signers), False)
            .add_extension(extension, critical=False)
            .sign(keys[signer], SHA256())
        )
        pem = signed.public_bytes(Encoding.PEM).decode()
        key = keys[name].private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        (folder / f"{name}.pem").write_text(pem)
        (folder / f"{name}.key").write_bytes(key)
        return pem

    root = issue("root", "root", SIGNS_CERTIFICATES)
    intermediate = issue("intermediate", "root", SIGNS_CERTIFICATES)
    names = [
        x509.IPAddress(ip_address("127.0.0.1")),
        *map(x509.DNSName, ("localhost", TABLET_HOST)),
    ]
    leaf = issue("leaf", "intermediate", x509.SubjectAlternativeName(names))
    chain = folder / "fullchain.pem"
    chain.write_text(leaf + intermediate)
    trust = ssl.create_default_context(cadata=root)
    # The tests' threaded socket client sometimes hangs on TLS 1.3's session tickets.
    trust.maximum_version = ssl.TLSVersion.TLSv1_2
    return Certificate(chain, folder / "leaf.key", trust)
