"""What the letter network can tell apart."""

from enum import IntEnum

from vision.reading import PICTURE

PLAIN_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ACCENTED_LETTERS = "ÄÖÜÅÆØÑ"
LETTERS = PLAIN_LETTERS + ACCENTED_LETTERS + PICTURE
TURNS = 4


class Kind(IntEnum):
    LETTER = 0  # or a picture
    FACE_DOWN = 1
    NO_TILE = 2
    COVERED = 3  # something lies on its face
    FOREIGN = 4  # another script, a letter in a mirror, a small letter or several letters
    BURIED = 5  # face down, and partly under another tile
