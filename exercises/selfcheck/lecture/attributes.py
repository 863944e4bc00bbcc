"""The id, classes and options that the dialects attach to a block, a heading, a span or an HTML tag."""

import re
from dataclasses import dataclass, field
from html import unescape

_ATTRIBUTE = re.compile(r"""([#.]?[\w:.-]+)(?:\s*=\s*("[^"]*"|'[^']*'|\[[^\]]*\]|\{[^}]*\}|[^\s,}>]*))?""")
_OPTION_LINE = re.compile(r"\s*(?::(?=[\w-]+:)|(?:#|//|%%|--) ?\|[ \t]*)([\w.-]+)[ \t]*(?:[:=](.*))?(?:\n|\Z)")
_OPTION_ITEM = re.compile(r"[ \t]*(?:#|//|%%|--) ?\|(.*)(?:\n|\Z)")
_YAML_OPTIONS = re.compile(r"---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|\Z)")


@dataclass
class Attributes:
    """What was written as `{#id .class name=value}`, as a tag's attributes, or as lines of options."""

    id: str = ""
    classes: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    """An option with no value, such as HTML's `hidden`, has an empty one."""

    def set(self, name: str, value: str) -> None:
        name, value = name.lower(), value.strip().strip("\"'")
        if name in ("id", "label", "name"):
            self.id = value
        elif name in ("class", "classes"):
            self.classes += re.findall(r"[\w-]+", value)
        else:
            self.options[name] = value

    def read(self, text: str) -> "Attributes":
        for name, value in _ATTRIBUTE.findall(text):
            if name.startswith("#"):
                self.id = name[1:]
            elif name.startswith("."):
                self.classes += name[1:].split(".")
            else:
                self.set(name, unescape(value))
        return self

    def take_options(self, body: str) -> str:
        """Reads the options at the top of a block, MyST's or Quarto's, and gives the rest of it."""
        if found := _YAML_OPTIONS.match(body):
            for name, value in re.findall(r"^([\w-]+):(.*(?:\n[ -].*)*)", found[1], re.MULTILINE):
                self.set(name, value)
            return body[found.end() :]
        at, name = 0, ""
        while True:
            if found := _OPTION_LINE.match(body, at):
                name = found[1].lower()
                self.set(name, found[2] or "")
            elif found := _OPTION_ITEM.match(body, at):
                self.options[name] = self.options.get(name, "") + found[1]
            else:
                return body[at:]
            at = found.end()
