"""The error for bad input."""

from os import PathLike, fspath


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
        """The same error, with whatever it did not know about where it arose."""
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
        return " ".join(filter(None, [where and f"{where}:", cause, self.mend]))
