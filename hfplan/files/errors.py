"""The error for bad input."""

from os import PathLike, fspath

_LONGEST_PART = 600


class InputError(ValueError):
    """Input that cannot be used. The message gives the file, the place, the cause and the mend."""

    def __init__(
        self,
        cause: str,
        *,
        mend: str | None = None,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
        place: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.mend = mend
        self.file = None if file is None else fspath(file)
        self.line = line
        self.place = place

    def at(
        self,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
        place: str | None = None,
    ) -> "InputError":
        """A copy of the error, with any file, line or place that it lacks filled in."""
        return InputError(
            self.cause,
            mend=self.mend,
            file=self.file or file,
            line=self.line or line,
            place=self.place or place,
        )

    def __str__(self) -> str:
        line = f"line {self.line}" if self.line else None
        where = ", ".join(filter(None, [self.file, line, self.place]))
        cause = self.cause if self.cause.endswith((".", "?")) else f"{self.cause}."
        parts = filter(None, [where and f"{_shortened(where)}:", _shortened(cause), self.mend])
        return " ".join(parts)


def _shortened(text: str) -> str:
    """Cut the middle out of a very long text, since a message may quote input of any length."""
    return text if len(text) <= _LONGEST_PART else f"{text[:100]} ... {text[-300:]}"
