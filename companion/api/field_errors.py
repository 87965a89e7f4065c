"""What pydantic found wrong with a request, in the sender's own terms."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from companion.errors import CompanionError

# What the page's forms call the fields that people fill in.
_LABELS = {
    "added_lists": "The added word lists",
    "best_of": "Best of",
    "bunch": "The count of the bunch",
    "deal": "Tiles each",
    "dump_give": "What a DUMP puts back",
    "dump_take": "What a DUMP takes",
    "hands": "The count of a hand",
    "letters": "The list of tiles",
    "min_length": "The shortest word",
    "name": "A name",
    "player": "A name",
    "players": "A name",
    "reader": "The reader's language",
    "rows": "The grid",
    "second_opinions": "The second opinions",
    "tiles": "The number of tiles",
    "unused": "The count of unused tiles",
    "word": "A word",
    "words": "The words",
}
_PLAIN_CAUSES = {
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "can be at most {le:,}",
    "int_type": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_parsing": "must be a whole number",
    "missing": "must be filled in",
    "string_too_long": "is too long",
    "string_too_short": "must be filled in",
    "too_long": "can be at most {max_length:,}",
    "too_short": "must be filled in",
}


class BadRequest(CompanionError):
    """`message` names the field, for a programmer. `plain` is for a person at a form."""

    def __init__(self, message: str, plain: str) -> None:
        super().__init__("bad_request", message)
        self.plain = plain


def bad_request(error: ValidationError, sent: Callable[[], object]) -> BadRequest:
    """`sent` gives the request's values. It is called only if they could be parsed."""
    errors = error.errors(include_url=False, include_input=False)
    # A player may be a name or an object. Of an object, it is no news that it is not a name.
    first = next((each for each in errors if "NewPlayer" in each["loc"][:-1]), errors[0])
    place, kind, context = first["loc"], first["type"], first.get("ctx", {})
    path = list(_path_in(sent(), place, missing=kind == "missing")) if place else []
    cause = first["msg"].removeprefix("Value error, ").rstrip(".")[:300]
    if kind in ("union_tag_invalid", "union_tag_not_found"):
        path.append(context["discriminator"].strip("'"))
        known = context.get("expected_tags", "").replace("'", "")
        cause = f"it must be one of {known}" if known else "field required"
    subject = f'The field "{".".join(path)[:100]}"' if path else "The request's body"
    field = path[-1] if path[:1] == ["players"] and path[-1] in _LABELS else path[0] if path else ""
    label = _LABELS.get(field, "Something that was entered")
    if field == "letters" and path[1:]:
        label = f"The count of {path[1][:20]}"
    plain = f"{label} {_PLAIN_CAUSES.get(kind, 'cannot be used').format(**context)}."
    return BadRequest(f"{subject} is wrong: {cause[:1].lower()}{cause[1:]}.", plain)


def _path_in(value: Any, place: Sequence[str | int], *, missing: bool) -> Iterator[str]:
    """pydantic's path also names each member of a union that it tried, which the sender never wrote."""
    for step in place[:-1] if missing else place:
        is_key = isinstance(value, dict) and step in value
        if is_key or (isinstance(value, list) and isinstance(step, int) and step < len(value)):
            value = value[step]
            yield str(step)
    if missing:
        yield str(place[-1])
