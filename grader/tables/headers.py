"""What a column's heading says that it holds, in rosters and answer tables alike."""

import re
import unicodedata
from collections.abc import Sequence

_PERSON = r"(?:student|candidate|university|school|exam|registration|matric|matriculation|roll)"
# Headings are matched whole, after `bare_words`. Earlier roles win.
_ROLES = {
    "id": rf"student|{_PERSON} ?(?:id|number|no|nr|num|code)(?: number)?|sis (?:user )?id|id (?:number|no)|sid"
    r"|org ?defined ?id"
    r"|idnumber|matrikel ?(?:nummer|nr)|id nummer|numero d (?:etudiant|identification)|numero de id|matricula",
    "bare id": r"id|user ?id",
    "email": r"(?:student |university |school )?e ?mail(?: ?address| ?adresse?| id)?|mail|courriel"
    r"|adresse (?:e mail|de courriel|de messagerie)|(?:direccion de )?correo(?: electronico)?",
    "login": r"(?:sis )?login(?: id)?|user ?name|user|net ?id|(?:be)?nutzername|anmeldename|nom d utilisateur"
    r"|nombre de usuario",
    "first": r"(?:first|given|fore) ?names?|first|vorname|prenom",
    "last": r"(?:last|family|sur) ?name|last|nachname|nom de famille|apellidos?(?: s)?",
    "name": r"(?:full|student|student s) ?name|names?|students|nom|nom complet|nombre|vollstandiger name",
    "participant": r"identifier",
    "sheet": r"sheet(?: code| id)?|code|copy(?: code)?",
    "due": r"due(?: date| at)?|deadline",
    "time": r"time ?stamp|completion time|submitted(?: at| on)?|submission (?:time|date)|(?:time|date) submitted"
    r"|completed|last modified submission|zeitstempel|horodateur|marca temporal|heure de fin|fertigstellungszeit",
    "bare time": r"time|date|date time",
    "blank": r"blank|label|question|part",
    "answer": r"(?:my |final |student )?(?:answers?|response)|value",
}
_PATTERN = re.compile("|".join(f"({pattern})" for pattern in _ROLES.values()))
_ASKING = re.compile(r"^(?:\d+ )?(?:please )?(?:what is |what s |enter |type |write )?(?:your )?")
_ASIDE = re.compile(r"\([^()]*\)\W*$")
_LONGEST_HEADING = 100

EMAIL = re.compile(r'[^@\s"]+@[^@\s"]+\.\w+')


def bare_words(text: str) -> str:
    """Lower-case words without accents or punctuation."""
    if not text.isascii():
        text = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def role(heading: str) -> str:
    """What a column with this heading holds, such as `id` or `email`; empty if that is not known."""
    if len(heading) <= _LONGEST_HEADING:
        heading = heading.replace("#", " number")
        for text in (heading, _ASIDE.sub("", heading)):
            if match := _PATTERN.fullmatch(_ASKING.sub("", bare_words(text))):
                return list(_ROLES)[(match.lastindex or 1) - 1]
    return ""


def roles(header: Sequence[str]) -> dict[str, list[int]]:
    """The columns that play each role."""
    found: dict[str, list[int]] = {}
    for column, heading in enumerate(header):
        if name := role(heading):
            found.setdefault(name, []).append(column)
    return found


def filled_cells(cells: Sequence[str], columns: Sequence[int]) -> list[str]:
    return [cells[column] for column in columns if cells[column]]


def first_filled(cells: Sequence[str], columns: Sequence[int]) -> str:
    return next(iter(filled_cells(cells, columns)), "")


def full_names(cells: Sequence[str], columns: dict[str, list[int]]) -> list[str]:
    """The names in a row. Beside a first name, a column called `name` holds the last, and the other way round."""
    first, last, whole = (filled_cells(cells, columns.get(part, ())) for part in ("first", "last", "name"))
    if first and last:
        return [f"{first[0]} {last[0]}"]
    if whole and (first or last) and f" {bare_words((first or last)[0])} " not in f" {bare_words(whole[0])} ":
        return [f"{first[0]} {whole[0]}" if first else f"{whole[0]} {last[0]}"]
    return whole or first or last
