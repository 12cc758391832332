"""What follows a session: attendance, review, notes, concerns, corrections, make-ups and copies."""
