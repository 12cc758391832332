"""Step 3: lay out what is left, as plain text, a Word file or a page."""
