"""The key by which players' tickets know this machine. It is made once, and kept private."""

import os
import ssl
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from kuhhandel.protocol.tls import host_context
from kuhhandel.system.files import home, spare_home, write_atomically
from kuhhandel.text.problems import N_, Problem

_FILE = "host-key.pem"


def load_host_key() -> ssl.SSLContext:
    """Raises Problem."""
    for find in (_kept, _kept_anew):
        for folder in (home, spare_home):
            with suppress(OSError):
                return find(folder() / _FILE)
    try:
        return _unkept()
    except OSError:
        raise Problem(N_("The table's key cannot be written: make room on the disk")) from None


def _kept(file: Path) -> ssl.SSLContext:
    context = host_context()
    # With no password given, a file that has one would make OpenSSL ask on the terminal.
    context.load_cert_chain(file, password="")
    return context


def _kept_anew(file: Path) -> ssl.SSLContext:
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    # Two tables that open at once must end up with the same key.
    with FileLock(file.with_suffix(".lock"), timeout=5, mode=0o600):
        with suppress(OSError):
            return _kept(file)
        write_atomically(file, _new_key())
        return _kept(file)


def _unkept() -> ssl.SSLContext:
    """When no disk has room. `ssl` reads only from paths, which outside Windows a pipe has."""
    context, pem, paths = host_context(), _new_key(), []
    with ExitStack() as pipes:
        for _part in ("certificate", "key"):
            reading, writing = os.pipe()
            pipes.callback(os.close, reading)
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(pem)
            paths.append(f"/dev/fd/{reading}")
        context.load_cert_chain(*paths)
    return context


def _new_key() -> bytes:
    # Imported here, since it takes 13 MB that a host with a key can do without.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Kuhhandel")
    # Fixed dates, so that no machine's clock matters.
    dates = datetime(1970, 1, 1), datetime(9999, 12, 31)
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), *dates
    )
    certificate = builder.sign(key, hashes.SHA256())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM) + private
