"""Keeps the data safe: snapshots, backups, restores and upgrades."""
