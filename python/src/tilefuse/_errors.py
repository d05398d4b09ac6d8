"""What can go wrong, by what a program would do about it."""

import re
from http import HTTPStatus


class Error(Exception):
    """Any failure of Tilefuse. Its text is the server's, with the caret and the hint.

    `number` is that of the rasql error, if there is one. `line` and `column` place it in the statement.
    """

    def __init__(self, message: str, number: int | None = None) -> None:
        super().__init__(message)
        self.number = number
        place = re.match(r"error \d+ at line (\d+), column (\d+)", message)
        self.line = int(place[1]) if place else None
        self.column = int(place[2]) if place else None


class QueryError(Error):
    """A mistake in a statement, its arguments or its data, or a limit that it has passed."""


class DataChangedError(Error):
    """What a lazy result reads has changed since its query. Run the query again."""


class ConflictError(Error):
    """Another transaction wrote the same array first. This one has been rolled back, and can be run again."""


class CancelledError(Error):
    """The statement was cancelled, or has reached its time limit."""


class AccessError(Error):
    """The user's name or password is wrong, or the user may not do this."""


class ServerError(Error):
    """The server cannot be started or reached, is full, or has failed."""


UNKNOWN_COLLECTION = 355
COLLECTION_EXISTS = 955
TRANSACTION_EXPIRED = 10042
BUSY = 10052

_BY_NUMBER: dict[int | None, type[Error]] = {
    10040: ConflictError,
    10043: DataChangedError,
    10050: CancelledError,
    10051: CancelledError,
}


def of_answer(status: int, number: int | None, message: str) -> Error:
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS):
        return AccessError(message, number)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status < HTTPStatus.BAD_REQUEST:
        return ServerError(message or f"the server answered with the status {status}", number)
    return _BY_NUMBER.get(number, QueryError)(message, number)
