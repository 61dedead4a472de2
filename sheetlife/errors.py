"""The one family of errors. Each message is a line that names the file, the place and the cause."""


class SheetlifeError(Exception):
    """Something that the user can put right."""


class InputError(SheetlifeError, ValueError):
    """A file or an argument that cannot be understood."""


class LimitError(InputError):
    """Input past one of the limits in `docs/limits.md`."""


class OutputError(SheetlifeError):
    """A file that could not be written. What was on disk is untouched."""
