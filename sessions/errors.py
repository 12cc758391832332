class FixableError(Exception):
    """Something that the user can put right. Its message is one plain sentence, safe to show."""

    def __init__(self, message: str, *, without_a_terminal: str = "") -> None:
        """Word it twice if the message names a command or a flag."""
        super().__init__(message)
        self.without_a_terminal = without_a_terminal or message
