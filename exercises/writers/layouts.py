"""The frames of pages: Jinja layouts, with their styles and scripts written into them."""

from base64 import b64encode
from collections.abc import Iterable
from functools import cache

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from bayesquiz.exercises.loading.bank import DATA
from bayesquiz.grader.kinds import KINDS, Kind, Structured
from bayesquiz.grader.typed import script_tables


@cache
def styles(*names: str) -> Markup:
    return Markup("".join((DATA / "layouts" / f"{name}.css").read_text("utf-8") for name in names))


@cache
def scripts(*names: str) -> Markup:
    """Without their lines of comment and their indentation, which would be a fifth of their weight."""
    text = "".join((DATA / "scripts" / f"{name}.js").read_text("utf-8") for name in names)
    return Markup("".join(f"{line}\n" for line in map(str.strip, text.splitlines()) if line and line[:2] != "//"))


@cache
def font(name: str) -> str:
    """In base 64."""
    return b64encode((DATA / "fonts" / f"{name}.woff2").read_bytes()).decode()


def script_data(data: object) -> Markup:
    """JSON that cannot end the script element that it stands in."""
    return Markup(msgspec.json.encode(data, enc_hook=str).decode().replace("<", "\\u003c"))


@cache
def number_tables() -> Markup:
    """What a page's script needs in order to read an entry as the grader will."""
    ranges = {name: kind.limits._asdict() for name, kind in KINDS.items() if kind.limits}
    return script_data({**script_tables(), "ranges": ranges})


def kind_scripts(kinds: Iterable[Kind] = KINDS.values()) -> Markup:
    """A script element that reads these kinds of answer. Nothing, if they are all numbers and options."""
    code = kind_code(kinds)
    return code and Markup("<script>\n{}</script>").format(code)


def kind_code(kinds: Iterable[Kind]) -> Markup:
    """What that element holds."""
    structured = {kind.name: kind for kind in kinds if isinstance(kind, Structured)}
    if not structured:
        return Markup()
    files = dict.fromkeys(name for kind in structured.values() for name in kind.scripts)
    tables = "".join(
        f"KINDS.{name}.tables = {script_data(kind.script_tables())};\n" for name, kind in structured.items()
    )
    return Markup(f"{scripts('kinds/kinds', *files)}{tables}")


@cache
def layout(name: str) -> Template:
    return _environment().get_template(name)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(DATA / "layouts"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        font=font,
        styles=styles,
        scripts=scripts,
        script_data=script_data,
        number_tables=number_tables,
        kind_scripts=kind_scripts,
        kind_code=kind_code,
    )
    return environment
