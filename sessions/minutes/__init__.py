"""Minutes owed to a child, against the minutes delivered."""
