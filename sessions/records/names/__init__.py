"""Finding other children's names, so that none leaves in a child's record."""

from sessions.records.names.finder import Find, NameFinder, find_names, replace

__all__ = ["Find", "NameFinder", "find_names", "replace"]
