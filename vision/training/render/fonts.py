"""The typefaces that tiles and clutter are printed in, from the system's font packages."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Pixels
from vision.errors import VisionError

# Real tiles are printed in something like these.
LIKELY = (
    "LiberationSans-Regular.ttf",
    "LiberationSans-Bold.ttf",
    "NimbusSans-Regular.otf",
    "NimbusSans-Bold.otf",
    "FreeSans.ttf",
    "Inter-Medium.otf",
    "Roboto-Medium.ttf",
)
POSSIBLE = (
    "DejaVuSans.ttf",
    "DejaVuSans-Bold.ttf",
    "OpenSans-Regular.ttf",
    "OpenSans-Semibold.ttf",
    "Carlito-Regular.ttf",
    "Carlito-Bold.ttf",
    "Cabin-Medium.otf",
    "ClearSans-Medium.ttf",
    "URWGothic-Demi.otf",
    "URWGothic-Book.otf",
    "LeagueSpartan-Medium.otf",
    "GilliusADF-Regular.otf",
    "Inter-Bold.otf",
    "Roboto-Regular.ttf",
    "RobotoCondensed-Medium.ttf",
    "Karla-Medium.otf",
    "Quicksand-Bold.ttf",
    "Go-Medium.ttf",
    "LiberationSerif-Bold.ttf",
    "C059-Bold.otf",
    "Cabin-Bold.otf",
    "Cabin-Regular.otf",
    "ClearSans-Bold.ttf",
    "ClearSans-Regular.ttf",
    "DejaVuSansMono.ttf",
    "DejaVuSerif.ttf",
    "GilliusADF-Bold.otf",
    "GilliusADFNo2-Regular.otf",
    "Go-Regular.ttf",
    "InterDisplay-Regular.otf",
    "Karla-Bold.otf",
    "NimbusMonoPS-Bold.otf",
    "NimbusSansNarrow-Bold.otf",
    "NimbusSansNarrow-Regular.otf",
    "OpenSans-Bold.ttf",
    "Quicksand-Medium.ttf",
)
# Kept out of training, for the hard set.
HELD_OUT = (
    "Lato-Semibold.ttf",
    "Cantarell-Regular.otf",
    "Manrope-SemiBold.ttf",
    "PTS55F.ttf",
    "Mplus1-Medium.otf",
)
PICTOGRAMS = ("Symbola_hint.ttf", "Symbola_hint.ttf", "MaterialIcons-Regular.ttf")
HELD_OUT_PICTOGRAMS = ("FontAwesome.otf",)
CYRILLIC_FONT = LIKELY[0]
GLYPH_PIXELS = 192
GLYPH_CAP_HEIGHT = 96

_FOLDERS = (
    "/usr/share/fonts",
    "/Library/Fonts",
    "C:/Windows/Fonts",
    "~/.local/share/fonts",
    "~/Library/Fonts",
)


@cache
def _installed() -> dict[str, Path]:
    return {path.name: path for folder in _FOLDERS for path in Path(folder).expanduser().rglob("*.[ot]tf")}


@lru_cache(maxsize=1024)
def load_font(name: str, size: int) -> ImageFont.FreeTypeFont:
    if name not in _installed():
        raise VisionError(
            "no_font", f"The font {name} is not installed: see vision/training/render/font-packages.txt."
        )
    return ImageFont.truetype(_installed()[name], size, layout_engine=ImageFont.Layout.BASIC)


@cache
def glyph(font_name: str, letter: str, extra_weight: int) -> Pixels:
    """The letter's ink, with a capital's body centred in the square."""
    cap_height = -load_font(font_name, 200).getbbox("H", anchor="ls")[1]
    font = load_font(font_name, round(200 * (GLYPH_CAP_HEIGHT - 2 * extra_weight) / cap_height))
    if len(letter) > 1:  # several letters share the room of one
        font = load_font(font_name, round(font.size * min(1, 0.9 * GLYPH_PIXELS / font.getlength(letter))))
    left, _, right, _ = font.getbbox(letter, anchor="ls")
    image = Image.new("L", (GLYPH_PIXELS, GLYPH_PIXELS))
    origin = ((GLYPH_PIXELS - left - right) / 2, (GLYPH_PIXELS + GLYPH_CAP_HEIGHT) / 2 - extra_weight)
    ImageDraw.Draw(image).text(origin, letter, fill=255, font=font, anchor="ls", stroke_width=extra_weight)
    return np.asarray(image)
