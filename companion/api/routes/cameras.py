"""A whole table in one photo, and the cameras that keep looking."""

from companion.api.route import Body, Form, Query, Routes
from companion.app.application import Application
from companion.app.cameras import surveys, viewfinder, watching
from companion.app.heavy_work import Upload
from companion.app.requests.cameras import FromCamera, SentSights, SurveyOptions, ViewfinderOptions
from companion.app.views.cameras import CameraNote, Followed, Viewfinder, WatchedFrame
from companion.referee.survey import Survey

routes = Routes()


@routes.add("POST", "/api/survey")
def survey(app: Application, options: Form[SurveyOptions], photo: Upload) -> Survey:
    """Count every hand in a photo of the whole table, and the bunch as what is left."""
    return surveys.survey(app, photo, options)


@routes.add("POST", "/ui/viewfinder")
def look(app: Application, options: Form[ViewfinderOptions], photo: Upload) -> Viewfinder:
    return viewfinder.look(app, photo, options)


@routes.add("POST", "/ui/tables/{code}/watch")
def see_frame(app: Application, code: str, sent: Form[FromCamera], photo: Upload) -> WatchedFrame:
    return watching.see_frame(app, code, photo, sent)


@routes.add("POST", "/ui/tables/{code}/sights")
def see_sights(app: Application, code: str, sent: Body[SentSights]) -> Followed:
    return watching.see_sights(app, code, sent)


@routes.add("GET", "/ui/tables/{code}/watch")
def note(app: Application, code: str) -> CameraNote:
    return watching.note(app, code)


@routes.add("DELETE", "/ui/tables/{code}/watch", status=204)
def stop(app: Application, code: str, sent: Query[FromCamera]) -> None:
    app.cameras.release(code, sent.camera)
