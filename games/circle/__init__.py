"""Questions only: the turn goes round, and each turn is one question."""
