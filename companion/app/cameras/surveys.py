"""One photo of a whole table."""

from companion.app.application import DEFAULT_READER, Application
from companion.app.heavy_work import Upload
from companion.app.house_rules import table_of
from companion.app.requests.cameras import SurveyOptions
from companion.app.saved import set_named
from companion.errors import CompanionError
from companion.referee.survey import Survey, survey_at_table, survey_of
from companion.rules.game.settings import make_settings


def survey(app: Application, photo: Upload, asked: SurveyOptions) -> Survey:
    table = table_of(app, asked)
    if table and (asked.players or asked.set):
        raise CompanionError(
            "bad_request", 'A table has its own players and set: leave out "players" and "set".'
        )
    game = make_settings(tile_set=set_named(app, asked.set or "english"))
    seats = len(table.state.active) if table else asked.players
    seen = app.heavy_work.on_photo(photo, lambda opened: app.reader(DEFAULT_READER).survey(opened, seats))
    return survey_at_table(seen, table.state) if table else survey_of(seen, game, players=seats)
