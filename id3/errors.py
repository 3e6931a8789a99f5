"""The one error that the library raises on purpose."""


class InputError(ValueError):
    """A refusal. Its text names the cause and says what to do."""
