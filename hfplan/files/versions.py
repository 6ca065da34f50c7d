"""Format versions. Every file that hfplan reads has one."""

import re

from hfplan.files.errors import InputError


def check_version(given: object, newest: int) -> int:
    """The format version that a file states, refused if it is newer than this hfplan knows."""
    found = re.fullmatch(r"0*([1-9][0-9]{0,8})(\.0)?", str(given).strip())
    if not found:
        raise InputError(f'"{given}" is not a format version', mend=f"The newest is {newest}.")
    if int(found[1]) > newest:
        cause = f"this file is in format version {found[1]}, newer than this hfplan's {newest}"
        raise InputError(cause, mend="Upgrade hfplan to open it.")
    return int(found[1])
