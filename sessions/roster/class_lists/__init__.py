"""A school's export, read for five facts about each child. The file itself is never stored."""
