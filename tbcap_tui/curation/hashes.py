"""Hashes, for choices and comparisons that do not depend on the order of files, or on what else a project holds."""

import hashlib
import json


def lot(seed: object, name: str) -> float:
    """A number in [0, 1) that the seed and the name fix for good, in every release."""
    return (int.from_bytes(hashlib.sha256(f"{seed}:{name}".encode()).digest()[:8]) >> 11) / 2**53


def digest(*parts: object) -> str:
    """Stands for the parts, to tell later whether they have changed."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]
