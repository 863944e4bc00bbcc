"""Reading PDFs with Poppler, which shares no code with what wrote them."""

import subprocess
import unicodedata


def poppler(tool, *arguments):
    return subprocess.run([tool, *map(str, arguments)], capture_output=True, check=True, encoding="utf-8").stdout


def pages(path):
    """Each page's words. Maths letters become plain ones, and each run of spaces one space."""
    text = unicodedata.normalize("NFKC", poppler("pdftotext", "-raw", path, "-"))
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def words(path):
    return " ".join(pages(path))


def squashed(text):
    return "".join(text.split())
