"""The rules of the game, free of images, storage and HTTP. Private."""
