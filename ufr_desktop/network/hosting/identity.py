"""The host's certificate. It is self-signed, and guests know it by its fingerprint."""

import hashlib
import ssl
from datetime import UTC, datetime
from typing import NamedTuple

import filelock

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network.private import private_folder, write_private

_FILE = "host.pem"


class Identity(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str


def host_identity() -> Identity:
    """Made the first time, and then kept: every invitation depends on it."""
    path = private_folder() / _FILE
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    try:
        with filelock.FileLock(path.with_suffix(".lock"), timeout=10, mode=0o600):
            if not path.exists():
                write_private(_FILE, _new_key_and_certificate())
        context.load_cert_chain(path, password=b"")
        text = path.read_text(encoding="ascii")
        certificate = ssl.PEM_cert_to_DER_cert(text[text.index(ssl.PEM_HEADER) :])
    except (OSError, ValueError) as error:
        raise BadInput(
            f"The host's key {path} cannot be read: {error}. "
            "Put it back from a backup, or remove it and invite everyone again."
        ) from error
    return Identity(context, hashlib.sha256(certificate).hexdigest())


def _new_key_and_certificate() -> bytes:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Ultimate Fantasy Rails")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2000, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(9999, 12, 31, tzinfo=UTC),  # RFC 5280: it never expires
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
