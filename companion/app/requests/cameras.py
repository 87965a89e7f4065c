"""What a camera may send: a whole table, a frame of one, or what it saw in some frames."""

from typing import Annotated, Literal

from pydantic import Field

from companion.app.requests.judging import AtTable, Name
from companion.app.requests.model import RequestModel
from companion.app.requests.tables import Id, Version
from companion.rules.game.settings import MAX_PLAYERS
from vision.overview import Hindrance, SeatView, Sight

MAX_SIGHTS_AT_ONCE = 200
_MOST_TILES = 1000  # more than one photo may show
_LONGEST_MEMO = 40_000  # the places of as many tiles

Seconds = Annotated[float, Field(ge=0, lt=2**31)]


class SurveyOptions(AtTable):
    players: Annotated[int, Field(ge=1, le=MAX_PLAYERS)] | None = Field(
        None, description="How many seats there should be. Not with `table`."
    )
    set: Name | None = Field(None, description="english or double. Not with `table`.")


class ViewfinderOptions(AtTable):
    memo: Annotated[str, Field(max_length=_LONGEST_MEMO)] | None = None


class FromCamera(RequestModel):
    camera: Id
    take_over: bool = False


class SentSeat(RequestModel):
    letters: Annotated[str, Field(max_length=_MOST_TILES)]
    hindrances: Annotated[tuple[Hindrance, ...], Field(max_length=5)]
    tile_pixels: float


class SentSight(RequestModel):
    at: Seconds
    state: Literal["looking", "seats", "face_down", "lost"]
    seats: Annotated[tuple[SentSeat, ...], Field(max_length=MAX_PLAYERS)]
    face_down: Annotated[int, Field(ge=0, le=_MOST_TILES)] | None
    heaped: bool
    seating: Version

    def to_sight(self) -> Sight:
        seats = tuple(
            SeatView(seat.letters, hindrances=seat.hindrances, tile_pixels=seat.tile_pixels)
            for seat in self.seats
        )
        return Sight(self.at, self.state, seats, self.face_down, self.heaped, self.seating)


class SentSights(FromCamera):
    """Any that came before are passed over, so they may be sent again."""

    sights: Annotated[tuple[SentSight, ...], Field(max_length=MAX_SIGHTS_AT_ONCE)]
    told_until: Seconds | None = None  # the sender has the changes up to this time
