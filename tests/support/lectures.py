"""Reading what a page of notes shows, and writing small sites."""

import re
from base64 import b64decode
from html import unescape
from unicodedata import normalize

from support.pages import COIN, PINNED, fence, html

PNG = b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==")
EXERCISE = fence("exercise coin.yaml", PINNED)


def article(built):
    return re.search("<article>(.*)</article>", html(built), re.DOTALL)[1].strip()


def words(built):
    spaced = re.sub(r"</(?:p|h\d|t[hd]|d[td]|pre|summary|figcaption)>", " ", article(built))
    return " ".join(normalize("NFKC", unescape(re.sub(r"<[^>]+>", "", spaced))).split())


def links(built):
    return re.findall(r'<a href="([^"]+)"', article(built))


def write_folder(folder, files):
    """These files, with the template coin.yaml beside each."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
        (folder / name).with_name("coin.yaml").write_text(COIN, encoding="utf-8")
    return folder


def solve(page, number=1):
    """Answers the coin exercise from the numbers that it shows."""
    section = page.locator(f"#Exercise-{number}")
    section.locator(".check").wait_for()
    alpha, beta, heads, tails = map(int, re.findall(r"\d+", section.locator(".asked > p").first.inner_text()))
    section.locator(f'[name="{number}a"]').fill(str(alpha + heads))
    section.locator(f'[name="{number}b"]').fill(f"{alpha + heads}/{alpha + beta + heads + tails}")
    section.locator(".check").click()
