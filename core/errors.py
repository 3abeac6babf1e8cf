"""The errors that users are meant to read."""


class PlateToolsError(Exception):
    """A problem that the user can fix. The message gives the bad value, the rule and the remedy."""


class InputError(PlateToolsError):
    """Data or a setting cannot be used."""


class ModelFileError(PlateToolsError):
    """A model file or a file of prepared data cannot be read."""


class SetupError(PlateToolsError):
    """A package, a device or the worker process is not available."""
