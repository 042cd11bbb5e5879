"""The one way that the game says no."""


class Refusal(ValueError):
    """A move that changed nothing. `error` is a word for programs, and `message` says why to people."""

    def __init__(self, error: str, message: str, status: int = 409) -> None:
        super().__init__(message)
        self.error = error
        self.message = message
        self.status = status


def invalid(message: str) -> Refusal:
    """Wrong whatever the state of the table."""
    return Refusal("invalid", message, 400)


def forbidden(message: str) -> Refusal:
    """Someone else's move to make."""
    return Refusal("forbidden", message, 403)


def missing(what: str) -> Refusal:
    return Refusal("not-found", f"There is no such {what}. It may just have been removed.", 404)


def illegal(message: str) -> Refusal:
    """Against the rules as the table stands."""
    return Refusal("illegal", message)
