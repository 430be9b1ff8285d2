"""The errors that the command line reports in a sentence, with no traceback."""


class GeniusError(Exception):
    """Something that the user can put right. The message names the cause and the cure."""


class SettingsError(GeniusError):
    """The settings cannot be used."""


class HardwareError(GeniusError):
    """The pins cannot be driven."""


class RecordsError(GeniusError):
    """The records cannot be read or changed."""
