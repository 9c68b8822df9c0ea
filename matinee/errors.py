"""Errors that are the user's to mend, and so are shown without a traceback."""


class InputError(Exception):
    """The input or the settings are at fault. The message names the cause and the remedy, and never a viewer."""

    exit_status = 2
