"""Copies of one child's record that leave the building. Start at `steps.build_copy`."""
