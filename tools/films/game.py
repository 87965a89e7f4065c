"""Plays a stretch of a game: where every tile and hand is at each moment. Times are in seconds."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from companion.rules.game.settings import make_settings
from companion.rules.tileset import ENGLISH
from tools.films.seating import BUNCH_REACH, LOOSE_DEPTH, Place, places
from vision.arrays import Floats
from vision.training.render import layouts
from vision.training.render.stage import Random, Tile

BUNCH = -1  # in place of a seat
_REACH_SECONDS = (0.3, 0.7)  # for a hand to get anywhere
_SLOWEST_TO_DRAW = 1.2  # after the shout
_TILES_APART = 1.35  # so that loose tiles never overlap, however they are turned
_LAST_LOOK = 3.5  # with every arm drawn back, at the film's end


@dataclass(frozen=True)
class Move:
    at: float
    tile: int
    owner: int
    pose: Tile | None  # None while it is held


@dataclass(frozen=True)
class Call:
    at: float  # of the shout
    kind: str
    seat: int | None
    laid: dict[int, float]  # by seat: when its new tiles all lay face up


@dataclass
class Game:
    places: list[Place]
    moves: list[Move] = field(default_factory=list)
    paths: list[list[tuple[float, float, float]]] = field(default_factory=list)  # each hand's time, x and y
    calls: list[Call] = field(default_factory=list)
    hands: list[int] = field(default_factory=list)  # at the end
    seconds: float = 0

    def tiles_at(self, at: float) -> dict[int, Move]:
        latest = {move.tile: move for move in self.moves if move.at <= at}
        return {tile: move for tile, move in latest.items() if move.pose}

    def hand_at(self, seat: int, at: float) -> Floats:
        times, xs, ys = np.array(self.paths[seat]).T
        return np.array([np.interp(at, times, xs), np.interp(at, times, ys)])


class _Bunch:
    def __init__(self, rng: Random, game: Game, tiles: list[int], form: str) -> None:
        self._rng, self._game, self._form = rng, game, form
        self.tiles = list(tiles)
        self.last_return = 0.0  # nobody draws before this, or a tile could be taken before it came back
        self._poses = self._laid_out(len(tiles))
        game.moves += [Move(0, tile, BUNCH, pose) for tile, pose in zip(tiles, self._poses, strict=False)]

    def _laid_out(self, count: int) -> list[Tile | None]:
        """The last is taken first."""
        rng = self._rng
        if self._form == "pouch":
            return [None] * count
        if self._form == "spread":
            spots = [(x * 1.2, y * 1.2) for x in range(-9, 10) for y in range(-3, 4)]
            spots.sort(key=lambda spot: float(np.hypot(*np.divide(spot, BUNCH_REACH))))
            return [Tile(*rng.normal((x, y, 0), (0.02, 0.02, 0.06))) for x, y in spots[:count]]
        floor = [tile for tile in layouts.jumble(rng, 70, 0.03) if np.hypot(tile.x, tile.y) < BUNCH_REACH[1]]
        floor = sorted(floor, key=lambda tile: float(np.hypot(tile.x, tile.y)))[: max(1, count * 3 // 5)]
        heap: list[Tile | None] = [*layouts.heaped(rng, floor, count - len(floor))]
        return heap + [None] * (count - len(heap))

    def take(self, at: float) -> int:
        self._game.moves.append(Move(at, self.tiles[-1], BUNCH, None))
        return self.tiles.pop()

    def put_back(self, at: float, tile: int) -> None:
        self._game.moves.append(Move(at, tile, BUNCH, self._poses[len(self.tiles)]))
        self.tiles.append(tile)
        self.last_return = at


class _Player:
    """Does one thing after another. `now` is when the last of them ends."""

    def __init__(self, rng: Random, game: Game, seat: int, letters: list[str], most_tiles: int) -> None:
        self._rng, self._game, self._seat, self._letters = rng, game, seat, letters
        self._place, self._most_tiles = game.places[seat], most_tiles
        self.grid: list[int] = []
        self.loose: dict[int, Tile] = {}
        self.now = 0.0
        self._cells = self._new_crossword()
        x, y = self._rest()
        game.paths.append([(0, x, y)])

    def take_at_start(self, tiles: list[int], laid_share: float) -> None:
        for tile in tiles:
            in_grid = len(self.grid) < min(laid_share * len(tiles), len(self._cells))
            self._put(tile, self._next_cell(tile) if in_grid else self._free_spot(tile))

    def turn_up_the_deal(self) -> None:
        for tile, pose in self.loose.items():
            self._put(tile, replace(pose, letter=""))
        self.now += self._rng.uniform(0.5, 1)
        for tile, pose in self.loose.items():
            self._reach((pose.x, pose.y), 0.2)
            self._put(tile, pose)
        self.rest(1)

    def fiddle_until(self, until: float) -> None:
        deeds = (self._lay_a_tile, self._tear_up, self._lean_on_the_grid, self.rest)
        while self.now < until - 0.5:
            deeds[self._rng.choice(len(deeds), p=[0.52, 0.08, 0.1, 0.3])]()

    def peel(self, bunch: _Bunch) -> float:
        self.now += self._rng.uniform(0, _SLOWEST_TO_DRAW)
        return self._draw(bunch, 1)

    def dump(self, bunch: _Bunch) -> float:
        if not self.loose:
            self._lift_from_grid(1)
        tile = list(self.loose)[self._rng.integers(len(self.loose))]
        self._pick_up(tile)
        return self._draw(bunch, 3, returned=tile)

    def rest(self, seconds: float | None = None) -> None:
        self._reach(self._rest())
        self._reach(self._rest(), seconds or self._rng.uniform(0.5, 1.5))

    def sit_back(self) -> None:
        self._reach(self._place.on_table(0, self._place.rows / 2 + 3 * LOOSE_DEPTH))

    def _draw(self, bunch: _Bunch, count: int, returned: int | None = None) -> float:
        self.now = max(self.now, bunch.last_return)
        self._reach(self._rng.normal(0, 1.5, 2))
        drawn = [bunch.take(self.now) for _ in range(count)]
        if returned is not None:
            bunch.put_back(self.now, returned)
        for number, tile in enumerate(drawn):
            pose = self._free_spot(tile)
            self._reach((pose.x, pose.y), 0.3 if number else None)
            if self._rng.random() < 0.3:
                self._put(tile, replace(pose, letter=""))
                self._reach((pose.x, pose.y), 0.4)
            self._put(tile, pose)
        return self.now

    def _lay_a_tile(self) -> None:
        if self.loose and len(self.grid) < len(self._cells):
            tile = next(iter(self.loose))
            self._pick_up(tile)
            pose = self._next_cell(tile)
            self._reach((pose.x, pose.y))
            self._put(tile, pose)
        elif len(self.grid) > 4:
            self._lift_from_grid(int(self._rng.integers(1, 4)))

    def _tear_up(self) -> None:
        """Some of the grid goes back among the loose tiles, and the rest is laid another way."""
        self._lift_from_grid(min(len(self.grid), int(self._rng.integers(3, 9)), max(0, 16 - len(self.loose))))
        tiles, self.grid, self._cells = self.grid, [], self._new_crossword()
        self._reach(self._place.on_table(0, 0))
        for tile in tiles:
            self._put(
                tile, self._next_cell(tile) if len(self.grid) < len(self._cells) else self._free_spot(tile)
            )

    def _lift_from_grid(self, count: int) -> None:
        for _ in range(count):
            cell = self._cells[len(self.grid) - 1]
            self._reach((cell.x, cell.y), 0.2)
            tile = self.grid.pop()
            self._put(tile, self._free_spot(tile))

    def _lean_on_the_grid(self) -> None:
        spot = self._place.on_table(*self._rng.normal(0, 2, 2))
        self._reach(spot)
        self._reach(spot + self._rng.normal(0, 0.1, 2), self._rng.uniform(1.5, 4))

    def _pick_up(self, tile: int) -> None:
        pose = self.loose.pop(tile)
        self._reach((pose.x, pose.y))
        self._put(tile, None)

    def _put(self, tile: int, pose: Tile | None) -> None:
        self._game.moves.append(Move(self.now, tile, self._seat, pose))

    def _reach(self, spot: Floats | tuple[float, float], seconds: float | None = None) -> None:
        path = self._game.paths[self._seat]
        path.append((self.now, *path[-1][1:]))
        self.now += seconds or self._rng.uniform(*_REACH_SECONDS)
        path.append((self.now, spot[0], spot[1]))

    def _rest(self) -> Floats:
        return self._place.on_table(self._rng.normal(0, 2), self._place.rows / 2 + LOOSE_DEPTH + 2.5)

    def _new_crossword(self) -> list[Tile]:
        cells = self._place.crossword(self._rng, self._most_tiles)
        tiles = layouts.lay_cells(self._rng, cells, self._rng.uniform(0.2, 0.7))
        return layouts.moved(tiles, self._place.angle, self._place.centre)

    def _next_cell(self, tile: int) -> Tile:
        self.grid.append(tile)
        return replace(self._cells[len(self.grid) - 1], letter=self._letters[tile])

    def _free_spot(self, tile: int) -> Tile:
        """Between the grid and the player, and ever further out as that fills."""
        rng, place = self._rng, self._place
        reach = place.columns / 2 - 0.5
        for tries in range(10**4):
            depth = rng.uniform(1.2, LOOSE_DEPTH + tries // 200 * 0.5)
            x, y = place.on_table(rng.uniform(-reach, reach), place.rows / 2 + depth)
            pose = Tile(x, y, place.angle + rng.normal(0, 0.5), self._letters[tile])
            if layouts.clear_of([pose], [*self.loose.values(), *self._cells], _TILES_APART):
                break
        self.loose[tile] = pose
        return pose


def play(
    rng: Random,
    players: int,
    calls: list[tuple[str, int | None]],
    *,
    peels_before: int | None,
    bunch_form: str,
) -> Game:
    """With `peels_before` of None, the film starts as the deal is turned up."""
    game = Game(places(rng, players))
    letters = [letter for letter, count in ENGLISH.counts.items() for _ in range(count)]
    rng.shuffle(letters)
    each = make_settings().deal(players) + (peels_before or 0)
    bunch = _Bunch(rng, game, list(range(each * players, len(letters))), bunch_form)
    seats = [_Player(rng, game, seat, letters, each + len(calls)) for seat in range(players)]
    for seat, player in enumerate(seats):
        player.take_at_start(list(range(seat * each, (seat + 1) * each)), 0 if peels_before is None else 0.85)
        if peels_before is None:
            player.turn_up_the_deal()
        else:
            player.rest(1)
    game.calls = list(_make_calls(rng, seats, bunch, calls))
    game.seconds = max(player.now for player in seats) + _LAST_LOOK
    for player in seats:
        player.sit_back()
    game.moves.sort(key=lambda move: move.at)
    game.hands = [len(player.grid) + len(player.loose) for player in seats]
    return game


def _make_calls(
    rng: Random, seats: list[_Player], bunch: _Bunch, calls: list[tuple[str, int | None]]
) -> Iterator[Call]:
    """Those that the bunch can serve."""
    shout = max(player.now for player in seats)
    for kind, seat in calls:
        if len(bunch.tiles) < (len(seats) if kind == "peel" else 3):
            continue
        shout += rng.uniform(1.5, 5)
        for player in seats:
            player.fiddle_until(shout)
        if seat is None:
            for player in seats:
                player.now = max(player.now, shout)
            laid = {number: player.peel(bunch) for number, player in enumerate(seats)}
        else:
            shout = seats[seat].now = max(seats[seat].now, shout)
            laid = {seat: seats[seat].dump(bunch)}
        yield Call(shout, kind, seat, laid)
        shout = float(np.median(list(laid.values())))
