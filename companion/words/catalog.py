"""Opening dictionaries by name, and listing those that this computer has."""

from dataclasses import dataclass
from pathlib import Path

from companion.errors import CompanionError
from companion.words.dictionary import Dictionary
from companion.words.english import ENGLISH
from companion.words.own_list import WordList
from companion.words.spellchecker import PREFIX, Spellchecker, installed_languages


@dataclass(frozen=True)
class Installed:
    name: str
    description: str


def stored_dictionary(name: str) -> Dictionary:
    """`english` or `enchant:TAG`, installed or not: a missing one is an error only when a word is checked."""
    if name.lower() == ENGLISH.name:
        return ENGLISH
    if name.lower().startswith(PREFIX):
        return Spellchecker(name[len(PREFIX) :])
    raise CompanionError(
        "unknown_dictionary", f"There is no dictionary named {name!r}: choose english or enchant:TAG."
    )


def named_dictionary(name: str) -> Dictionary:
    """`english` or an installed `enchant:TAG`. The name is never used as a path, so anyone may supply it."""
    dictionary = stored_dictionary(name)
    if isinstance(dictionary, Spellchecker):
        dictionary.require_installed()
    return dictionary


def open_dictionary(name: str | Path) -> Dictionary:
    """A named dictionary, or the word list at a path. Only for names from this computer's own user."""
    if isinstance(name, str) and (name.lower() == ENGLISH.name or name.lower().startswith(PREFIX)):
        return named_dictionary(name)
    return WordList.from_file(Path(name))


def installed_dictionaries() -> tuple[list[Installed], str | None]:
    """What `named_dictionary` can open, and what to install if Enchant is missing."""
    found = [Installed(ENGLISH.name, "The built-in word-game list, in British and American spellings")]
    try:
        languages = installed_languages()
    except CompanionError as error:
        return found, str(error)
    found += [
        Installed(PREFIX + tag, f"Spell-checker ({engine})") for tag, engine in sorted(languages.items())
    ]
    return found, None
