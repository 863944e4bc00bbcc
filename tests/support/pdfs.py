"""Reading PDFs with Poppler, which shares no code with what wrote them."""

import re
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


def boxes(path):
    """Each word's left, top and height."""
    found = re.findall(
        r'xMin="(.*?)" yMin="(.*?)" xMax=".*?" yMax="(.*?)">(.*?)<', poppler("pdftotext", "-bbox", path, "-")
    )
    return {
        unicodedata.normalize("NFKC", word): (float(x), float(y), float(end) - float(y)) for x, y, end, word in found
    }
