"""A fingerprint of the kernels' code, for the compilers' caches."""

import functools
import hashlib
from pathlib import Path


@functools.cache
def source_digest() -> str:
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
