"""A picture inside a page, so that the page stays one file."""

from base64 import b64encode


def data_address(kind: str, picture: bytes) -> str:
    """`kind` is the end of its media type, such as `png` or `svg+xml`."""
    return f"data:image/{kind};base64,{b64encode(picture).decode()}"
