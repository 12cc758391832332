class ActionRefused(Exception):
    """The action changes nothing. The message is for the person who asked."""


class ActionIgnored(ActionRefused):
    """A stale, doubled or illegal tap. The screen shows the truth, and that is answer enough."""
