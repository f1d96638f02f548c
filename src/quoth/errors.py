"""Failures whose message is meant for the user: what went wrong, and what to do about it."""


class QuothError(Exception):
    """The base of every error that Quoth raises on purpose. `code` names it in JSON."""

    code = "error"


class RequestError(QuothError, ValueError):
    """An option, a question or a given document makes no sense."""

    code = "bad_request"


class ReadError(QuothError):
    """A file is missing, damaged or not in the format that its name claims."""

    code = "unreadable"


class LimitError(ReadError):
    """An input is past a stated limit of size or nesting."""

    code = "too_large"


class SetupError(QuothError):
    """An optional package, a program or a model is missing or unusable."""

    code = "setup"


class LibraryError(QuothError):
    """A library cannot be opened or written."""

    code = "library"


class ServiceError(QuothError):
    """An outside service failed or refused."""

    code = "service"
