"""Keeps the data safe: backups, restores and upgrades. It has no models."""
