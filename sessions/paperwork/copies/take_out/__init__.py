"""Step 2: take out other children's names and whatever is held back."""
