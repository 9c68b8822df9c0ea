"""Errors that are the user's to mend, and so are shown without a traceback."""


class InputError(Exception):
    """The input or the settings are at fault. The message names the cause and the remedy, and never a viewer."""

    exit_status = 2


class HeldBack(InputError):
    """A publish check kept the run from going live."""

    exit_status = 3


class WriteFailed(InputError):
    """The disk took no more. Neither the input nor the settings need change."""

    exit_status = 1
