"""The page's live camera: each frame is read, and told whether its grid has held still."""

from pydantic import TypeAdapter, ValidationError

from companion.app import judging
from companion.app.application import Application
from companion.app.heavy_work import Upload
from companion.app.requests.cameras import ViewfinderOptions
from companion.app.views.cameras import Viewfinder
from vision.live.stillness import Stillness


def look(app: Application, frame: Upload, asked: ViewfinderOptions) -> Viewfinder:
    """The page carries the memo from one frame to the next, so that nothing is kept here."""
    memo, reading = TypeAdapter(Stillness), judging.read(app, frame, asked)
    try:
        stillness = memo.validate_json(asked.memo or "{}").after(reading)
    except ValidationError:
        stillness = Stillness().after(reading)
    is_still = stillness.is_enough(advice_is_shown=bool(reading.advice))
    return Viewfinder(reading, is_still, memo.dump_json(stillness).decode())
