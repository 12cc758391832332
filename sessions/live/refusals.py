class Refused(Exception):
    """The action changes nothing. The message is for the person who asked."""


class Ignored(Refused):
    """A stale, doubled or illegal tap. The screen shows the truth, and that is answer enough."""
