"""The one exception family. Messages are written for users and shown as they are."""


class OncoWeaveError(Exception):
    """Something that a user can put right; the message says what and how."""


class InputError(OncoWeaveError):
    """A file, table or setting that cannot be used as it is."""
