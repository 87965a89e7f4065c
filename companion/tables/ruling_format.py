"""Format 1: the JSON in which a ruling is stored.

The keys are listed here, so that a new field reaches the disk only on purpose.
"""

from dataclasses import replace

from companion.referee.case import Answer, Case, Correction, as_answers
from companion.referee.dictionary_hint import DictionaryHint
from companion.referee.photo_ruling import CaseRuling, PhotoRuling, Place, on_photo, on_typed
from companion.rules.grid.ruling import PlacedWord, Problem, Ruling, Wild
from companion.tables.format import Json
from companion.words.answer import Opinion
from vision.reading import Advice, Doubt, Grid, GridTile, LooseTile, Reading

# The keys whose values are stored as they are.
_WORD = "word row col direction valid reason message allowed suggestions rare"
_OPINION = "dictionary valid reason message title"
_PROBLEM = "kind certain message cells word reason options detail group"
_READING = "photo width height ms face_down"
_GRID = "rows cut_off out_of_frame"
_GRID_TILE = "row col letter confidence corners"
_LOOSE_TILE = "letter confidence corners"
_DOUBT = "row col kind reason options corners"
_ADVICE = "kind message"
_ANSWER = "kind grid cell letter question part word rows version"
_HINT = "message dictionary"
_PLACE = "row col corners"
_WILD = "row col letter"


def ruling_to_json(ruling: CaseRuling) -> Json:
    stored: Json = {
        "verdict": ruling.verdict,
        "rows": ruling.rows,
        "origin": ruling.origin,
        "tiles": ruling.tiles,
        "words": [_word_to_json(word) for word in ruling.words],
        "problems": [_keys(problem, _PROBLEM) for problem in ruling.problems],
        "asked": {"tiles": ruling.expected_tiles, "tiles_from_books": ruling.tiles_from_books},
        "case": _case_to_json(ruling),
    }
    if any(face[1:] for row in ruling.cells for face in row):
        stored["cells"] = ruling.cells
    if ruling.wilds:
        stored["wilds"] = [_keys(wild, _WILD) for wild in ruling.wilds]
    if ruling.dictionary_hint:
        stored["dictionary_hint"] = _keys(ruling.dictionary_hint, _HINT)
    if ruling.outdated:
        stored["outdated"] = ruling.outdated
    if isinstance(ruling, PhotoRuling):
        corrections = [_keys(correction, "row col letter") for correction in ruling.corrections]
        stored["asked"] |= {
            "grid": ruling.asked.grid,
            "corrections": corrections,
            "confirmed": ruling.confirmed,
        }
        stored |= {
            "grid": ruling.grid,
            "joined": ruling.joined,
            "places": [_keys(place, _PLACE) for place in ruling.places],
            **_reading_to_json(ruling.reading),
        }
    return stored


def ruling_from_json(stored: Json) -> CaseRuling:
    asked = stored["asked"]
    ruling = Ruling(
        rows=tuple(stored["rows"]),
        cells=tuple(map(tuple, stored.get("cells", ()))),
        wilds=tuple(Wild(**_fields(wild, _WILD)) for wild in stored.get("wilds", ())),
        origin=(stored["origin"][0], stored["origin"][1]),
        tiles=stored["tiles"],
        words=tuple(_word_from_json(word) for word in stored["words"]),
        problems=tuple(Problem(**_fields(problem, _PROBLEM)) for problem in stored["problems"]),
        expected_tiles=asked["tiles"],
        tiles_from_books=asked["tiles_from_books"],
        outdated=stored.get("outdated"),
    )
    hint = (
        DictionaryHint(**_fields(stored["dictionary_hint"], _HINT)) if "dictionary_hint" in stored else None
    )
    if "reading" not in stored:
        return on_typed(ruling, _case_from_json(stored, ruling.rows), hint)
    reading = _reading_from_json(stored)
    places = tuple(Place(**_fields(place, _PLACE)) for place in stored.get("places", ()))
    joined = tuple(stored.get("joined", ()))
    return on_photo(ruling, _case_from_json(stored, reading), hint, reading, stored["grid"], joined, places)


def _case_to_json(ruling: CaseRuling) -> Json:
    case = ruling.case
    stored = _keys(case, "recounted replaced") | {"answers": [_keys(one, _ANSWER) for one in case.answers]}
    if isinstance(ruling, PhotoRuling):
        return stored
    return stored | (
        _reading_to_json(case.source) if isinstance(case.source, Reading) else {"rows": case.source}
    )


def _case_from_json(stored: Json, judged: Reading | tuple[str, ...]) -> Case:
    """The first release kept no case, only what was `asked` about the grid that it judged."""
    asked, kept = stored["asked"], stored.get("case", {})
    if "answers" in kept:
        answers = tuple(Answer(**_fields(answer, _ANSWER)) for answer in kept["answers"])
    else:
        corrections = [Correction(**fix) for fix in asked.get("corrections", ())]
        given = as_answers(asked.get("grid"), corrections, asked.get("confirmed", ()))
        answers = tuple(replace(answer, grid=stored["grid"]) for answer in given)
    source = (
        _reading_from_json(kept) if "reading" in kept else tuple(kept["rows"]) if "rows" in kept else judged
    )
    return Case(
        source, answers, asked["tiles"], asked["tiles_from_books"], **_fields(kept, "recounted replaced")
    )


def _word_to_json(word: PlacedWord) -> Json:
    opinions = [_keys(opinion, _OPINION) for opinion in word.opinions]
    # A ruling looks up no meanings.
    return _keys(word, _WORD) | {"opinions": opinions, "meanings": [], "meanings_hint": None}


def _word_from_json(stored: Json) -> PlacedWord:
    opinions = tuple(Opinion(**_fields(opinion, _OPINION)) for opinion in stored["opinions"])
    return PlacedWord(**_fields(stored, _WORD), opinions=opinions)


def _reading_to_json(reading: Reading) -> Json:
    grids = [
        _keys(grid, _GRID)
        | {
            "tiles": [_keys(tile, _GRID_TILE) for tile in grid.tiles],
            "doubts": [_keys(doubt, _DOUBT) for doubt in grid.doubts],
        }
        for grid in reading.grids
    ]
    loose = [_keys(tile, _LOOSE_TILE) for tile in reading.loose]
    advice = [_keys(item, _ADVICE) for item in reading.advice]
    # What is newer stands beside the reading, because the first release refuses one with unknown keys.
    return {
        "reading": _keys(reading, _READING) | {"grids": grids, "loose": loose, "advice": advice},
        "reading_id": reading.id,
        "reservations": [[_keys(doubt, _DOUBT) for doubt in grid.reservations] for grid in reading.grids],
    }


def _reading_from_json(around: Json) -> Reading:
    stored, reading_id = around["reading"], around.get("reading_id", "")
    reservations = around.get("reservations") or [[]] * len(stored["grids"])
    grids = tuple(
        Grid(
            **_fields(grid, _GRID),
            tiles=tuple(GridTile(**_fields(tile, _GRID_TILE)) for tile in grid["tiles"]),
            doubts=tuple(Doubt(**_fields(doubt, _DOUBT)) for doubt in grid["doubts"]),
            reservations=tuple(Doubt(**_fields(doubt, _DOUBT)) for doubt in reserved),
        )
        for grid, reserved in zip(stored["grids"], reservations, strict=True)
    )
    loose = tuple(LooseTile(**_fields(tile, _LOOSE_TILE)) for tile in stored["loose"])
    advice = tuple(Advice(**_fields(item, _ADVICE)) for item in stored["advice"])
    return Reading(**_fields(stored, _READING), grids=grids, loose=loose, advice=advice, id=reading_id)


def _keys(value: object, keys: str) -> Json:
    return {key: getattr(value, key) for key in keys.split()}


def _fields(stored: Json, keys: str) -> Json:
    """A key that was added later may be absent, and the field then keeps its default."""
    return {key: _frozen(stored[key]) for key in keys.split() if key in stored}


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
