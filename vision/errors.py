"""The error that vision raises for input it cannot use."""


class VisionError(Exception):
    """`code` is for programs; `message` is one plain sentence that names the cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
