"""The options for drawing an answer. The drawing code is imported only if a picture is wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import typer

from hfplan.files.errors import InputError

Open = Annotated[bool, typer.Option("--open", help="Show the picture in a browser.")]


@dataclass(frozen=True)
class PictureOptions:
    """Whether to draw an answer, and where. A bad path is refused before any search."""

    picture: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw it too, as .svg or .html.")
    ] = None
    open_: Open = False

    def __post_init__(self) -> None:
        if self.picture:
            from hfplan.report.pictures import check_picture_path

            check_picture_path(self.picture)
        elif self.open_:
            raise InputError("--open shows a picture", mend="Add --picture FILE.")

    def draw(self, save: Callable[[str], None]) -> None:
        """Call `save` with the picture's path, if there is to be one."""
        if self.picture:
            from hfplan.report.pictures import open_picture

            save(self.picture)
            if self.open_:
                open_picture(self.picture)
