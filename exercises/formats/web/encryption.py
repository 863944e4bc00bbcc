"""Content that is found and read only with its secret. templates/scripts/sheet/encryption.js decrypts it.

PBKDF2 is the only primitive, so that a page needs little script and no `crypto.subtle`, which plain http lacks.
"""

from base64 import b64encode
from hashlib import pbkdf2_hmac

TAG_BYTES = 9


def encrypt(secret: bytes, content: bytes, salt: str, rounds: int) -> tuple[str, str]:
    """The tag that the secret finds it by, and the hidden content. Each guess at the secret costs `rounds`."""
    key = pbkdf2_hmac("sha256", secret, salt.encode(), rounds)
    stream = pbkdf2_hmac("sha256", key, salt.encode(), 1, TAG_BYTES + len(content))
    hidden = int.from_bytes(content) ^ int.from_bytes(stream[TAG_BYTES:])
    return b64encode(stream[:TAG_BYTES]).decode(), b64encode(hidden.to_bytes(len(content))).decode()
