"""What may be asked of the solver."""

from typing import Annotated

from pydantic import Field

from companion.app.limits import MAX_SOLVING_SECONDS
from companion.app.requests.judging import Count, HouseRules
from companion.app.requests.model import Closed
from companion.solver.solving import USUAL_SECONDS, Aim

TypedLetters = Annotated[str, Field(max_length=2000)]


class SolveOptions(HouseRules):
    letters: TypedLetters = Field("", description="The tiles that lie in no grid.", examples=["BANANAS"])
    seconds: Annotated[float, Field(gt=0, le=MAX_SOLVING_SECONDS)] = USUAL_SECONDS
    seed: Count | None = Field(None, description="The same seed gives the same grid.")
    fewest_words: bool = Field(False, description="With no tiles, it lays the whole set.")

    def aim(self) -> Aim:
        return Aim(self.seconds, self.seed, self.fewest_words)


class SolveRequest(SolveOptions, Closed):
    rows: list[str] | None = Field(None, description="The player's grid, typed.")


class AnagramRequest(HouseRules):
    letters: TypedLetters
    most: Annotated[int, Field(ge=1, le=1_000_000)] | None = Field(None, description="Words of each length.")
