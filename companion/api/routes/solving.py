"""The solver."""

from companion.api.route import Body, Form, Query, Routes
from companion.app import solving
from companion.app.application import Application
from companion.app.heavy_work import Upload
from companion.app.requests.solving import AnagramRequest, SolveOptions, SolveRequest
from companion.solver.solution import Solution

routes = Routes()


@routes.add("POST", "/api/solve")
def solve(app: Application, asked: Body[SolveRequest], options: Query[SolveOptions]) -> Solution:
    """Lay a player's tiles into a good grid: letters, or a typed or photographed grid with its leftovers."""
    not_in_body = options.model_dump(exclude_unset=True, exclude=asked.model_fields_set)
    return solving.solve(app, asked.model_copy(update=not_in_body))


@routes.add("POST", "/api/solve")
def solve_photo(app: Application, options: Form[SolveOptions], photo: Upload) -> Solution:
    return solving.solve_photo(app, photo, options)


@routes.add("GET", "/api/anagram")
def anagram(app: Application, asked: Query[AnagramRequest]) -> solving.Anagrams:
    """The words that some letters spell, the longest first."""
    return solving.anagrams(app, asked)
