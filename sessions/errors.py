class FixableError(Exception):
    """Something that the user can put right. Its message is one plain sentence, safe to show."""
