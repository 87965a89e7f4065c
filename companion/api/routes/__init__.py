"""Every route of the application. Those under /api/ are public; those under /ui/ serve the page alone."""

from collections.abc import Iterable, Sequence

from companion.api.messages import Request
from companion.api.route import Route, Source
from companion.api.routes import backups, cameras, judging, lobby, records, saved, solving, tables, words

ROUTES: Sequence[Route] = (
    *judging.routes,
    *cameras.routes,
    *words.routes,
    *solving.routes,
    *tables.routes,
    *records.routes,
    *saved.routes,
    *lobby.routes,
    *backups.routes,
)


def by_address(routes: Iterable[Route]) -> dict[tuple[str, str], list[Route]]:
    """By method and path. An address that takes either JSON or a form has a route for each."""
    found: dict[tuple[str, str], list[Route]] = {}
    for route in routes:
        found.setdefault((route.method, route.path), []).append(route)
    return found


def fitting(routes: Sequence[Route], request: Request) -> Route:
    """Of the routes at one address, the one for this kind of body."""
    is_form = request.form is not None
    return next((route for route in routes if bool(route.taken_from(Source.FILE)) == is_form), routes[0])
