"""A camera keeps a table's books, and rules on its BANANAS."""

from contextlib import suppress
from typing import TYPE_CHECKING

from companion.app.application import DEFAULT_READER, Application
from companion.app.cameras.registry import Camera
from companion.app.heavy_work import Upload
from companion.app.requests.cameras import FromCamera, SentSights
from companion.app.views.cameras import CameraNote, Followed, WatchedFrame, WatchedSeat, camera_note
from companion.errors import CompanionError
from companion.tables.cases import NO_RULING
from vision.overview import Sight

if TYPE_CHECKING:
    from vision.live.tracker import Tracker
    from vision.photo.opening import Photo


def note(app: Application, code: str) -> CameraNote:
    app.tables.version(code)  # an unknown table is an error
    return app.cameras.note(code, app.tables.now())


def see_frame(app: Application, code: str, frame: Upload, sent: FromCamera) -> WatchedFrame:
    camera = app.cameras.claim(app.tables, code, sent.camera, take_over=sent.take_over, in_order=False)
    with camera.turn:
        camera.books.refresh()
        tracker = _tracker(app, camera)

        def look(photo: "Photo") -> tuple[Sight, int, int]:
            return (
                tracker.look(photo, (app.tables.now() - camera.started_at) / 1000),
                photo.width,
                photo.height,
            )

        sight, width, height = app.heavy_work.on_photo(frame, look)
        _follow(camera, [sight])
        if (seat := _seat_to_judge(camera)) is not None:
            _judge(app, camera, tracker, frame, seat)
        names: list[str | None] = [player.name for player in camera.watch.players]
        counts = camera.watch.counts or [len(seat.letters) for seat in sight.seats]
        seats = [
            WatchedSeat(tiles, seat.centre, seat.outline, seat.clear, name)
            for seat, tiles, name in zip(sight.seats, counts, names or [None] * len(counts), strict=False)
        ]
        return WatchedFrame(width, height, seats, _noted(app, camera))


def see_sights(app: Application, code: str, sent: SentSights) -> Followed:
    camera = app.cameras.claim(app.tables, code, sent.camera, take_over=sent.take_over, in_order=True)
    with camera.turn:
        _follow(camera, [sight.to_sight() for sight in sent.sights])
        return Followed(
            [change for change in camera.changes if sent.told_until is None or change.at > sent.told_until],
            _noted(app, camera),
            [player.name for player in camera.watch.players],
            camera.watch.seats_wanted,
            camera.books.snapshot.open_inspection,
            _seat_to_judge(camera),
        )


def _tracker(app: Application, camera: Camera) -> "Tracker":
    from vision.live.tracker import Tracker  # needs NumPy, which a phone loads late

    camera.tracker = camera.tracker or Tracker(app.reader(DEFAULT_READER), camera.watch.seats_wanted)
    camera.tracker.expect(camera.watch.seats_wanted)
    return camera.tracker


def _follow(camera: Camera, sights: list[Sight]) -> None:
    camera.books.refresh()
    for sight in sights:
        camera.changes += camera.watch.see(sight)


def _seat_to_judge(camera: Camera) -> int | None:
    return None if camera.books.snapshot.ruling else camera.watch.seat_to_judge


def _judge(app: Application, camera: Camera, tracker: "Tracker", frame: Upload, seat: int) -> None:
    table = camera.books.snapshot
    with suppress(CompanionError):  # A player's photo came first, or one is needed. The books must go on.
        reader = app.reader(table.reader)
        reading = app.heavy_work.on_photo(frame, lambda photo: tracker.read_seat(photo, seat, reader))
        ruling = app.tables.referee(table.state).judge_reading(
            reading, tiles=table.books_tiles, tiles_from_books=True
        )
        app.tables.inspections.attach(table, ruling, replaces=NO_RULING)
    camera.books.refresh()


def _noted(app: Application, camera: Camera) -> CameraNote:
    watch, table = camera.watch, camera.books.snapshot
    (state, message), wants_photo = watch.status, False
    if table.open_inspection and not table.ruling:
        message, wants_photo = watch.about_the_inspection
    camera.note, camera.heard_at = camera_note(state, message, wants_photo, watch.question), app.tables.now()
    return camera.note
