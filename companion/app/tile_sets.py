"""Making a tile set from a photo of all its tiles, and finding which tiles a set has lost."""

from companion.app.application import DEFAULT_READER, Application
from companion.app.heavy_work import Upload
from companion.app.requests.saved import SetPhoto, SetsToCompare
from companion.app.requests.tables import tile_set_of
from companion.app.saved import set_named
from companion.referee.stocktaking import Comparison, Stock, compared, stock_in


def count_letters(app: Application, photo: Upload, asked: SetPhoto) -> Stock:
    name = asked.reader or DEFAULT_READER
    return stock_in(app.heavy_work.on_photo(photo, lambda opened: app.reader(name).read(opened)))


def compare(app: Application, asked: SetsToCompare) -> Comparison:
    return compared(tile_set_of(asked.letters), set_named(app, asked.whole))
