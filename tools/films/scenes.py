"""Seeded games and cameras, in fonts and on surfaces that training never sees."""

from dataclasses import replace

import numpy as np

from companion.rules.game.settings import make_settings
from companion.rules.tileset import ENGLISH
from tools.films.filming import Film, Setup
from tools.films.game import play
from vision.training.render import fonts, surfaces
from vision.training.render.stage import Random
from vision.training.render.tiles.styles import style_of

_DUMP_SHARE = 0.3
_MOST_IN_A_HAND = 44  # before the film, so that each grid fits its room
_THICKEST = 0.4


def random_film(
    seed: int, number: int, calls: int, **changes: float | None
) -> tuple[Film, dict[str, object]]:
    """Players go from 2 to 8 by `number`, and the tilt is 0° and 45° in turn. `changes` are to the Setup."""
    rng = np.random.default_rng([2000 + seed, number])
    players, tilt = 2 + number % 7, 45 * (number % 2)
    bunch = str(rng.choice(["heap", "heap", "spread", "pouch"]))
    shouts: list[tuple[str, int | None]] = [
        ("dump", int(rng.integers(players))) if rng.random() < _DUMP_SHARE else ("peel", None)
        for _ in range(calls)
    ]
    game = play(rng, players, shouts, peels_before=_peels_before(rng, players, calls), bunch_form=bunch)
    style = style_of(rng, "cream", str(rng.choice(fonts.HELD_OUT)))
    setup = Setup(
        replace(style, thickness=min(style.thickness, _THICKEST)),
        surface=str(rng.choice([*surfaces.HELD_OUT, "wood"])),
        tilt=tilt,
        lighting=str(rng.choice(["room", "room", "dim", "lamp", "shadow"])),
        grain=rng.uniform(2, 4),
        nudge_at=rng.uniform(0.3, 0.7) * game.seconds if calls and rng.random() < 0.3 else None,
        dims_at=rng.uniform(0.3, 0.7) * game.seconds if calls and rng.random() < 0.3 else None,
    )
    setup = replace(setup, **changes)  # type: ignore[arg-type]
    conditions = {"players": players, "tilt": tilt, "bunch": bunch, "surface": setup.surface}
    conditions |= {"light": setup.lighting, "nudged": bool(setup.nudge_at), "dims": bool(setup.dims_at)}
    return Film(rng, game, setup, pouch=bunch == "pouch"), conditions


def _peels_before(rng: Random, players: int, calls: int) -> int | None:
    deal = make_settings().deal(players)
    most = min(ENGLISH.size // players - calls * 2 // 3, _MOST_IN_A_HAND) - deal
    return None if rng.random() < 0.4 else int(rng.integers(max(most, 0) + 1))
