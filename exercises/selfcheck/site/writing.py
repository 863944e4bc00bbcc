"""Putting a site in its folder, without harming what else is there."""

from pathlib import Path

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder, read_text, write_whole

_WRITTEN = ".bayesquiz-site"
"""Lists the files that the last build wrote."""


def write_site(files: dict[str, bytes], out: Path) -> None:
    """A page that the site no longer has is removed, since it may have been withdrawn."""
    listing = out / _WRITTEN
    earlier = set(read_text(listing).splitlines()) if listing.is_file() else set()
    if taken := [name for name in files if name not in earlier and (out / name).exists()]:
        cause = "is not from an earlier build, and would be overwritten; give `out` a folder of its own"
        raise InputError(cause, out / taken[0], options=["out"])
    make_folder(out)
    # Listed before they are written, so that a build which is cut short can be run again.
    write_whole(listing, "\n".join(sorted({*earlier, *files})))
    for name, content in files.items():
        make_folder((out / name).parent)
        write_whole(out / name, content)
    for name in earlier - set(files):
        if (out / name).resolve().is_relative_to(out.resolve()) and (out / name).is_file():
            (out / name).unlink()
    write_whole(listing, "\n".join(sorted(files)))
