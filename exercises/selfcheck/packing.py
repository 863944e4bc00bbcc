"""Data made small for a page. templates/scripts/packing.js undoes it."""

import zlib
from base64 import b64encode

import msgspec


def packed(data: object) -> str:
    """JSON, deflated, in base 64."""
    return b64encode(zlib.compress(msgspec.json.encode(data, enc_hook=str), 9)).decode()
