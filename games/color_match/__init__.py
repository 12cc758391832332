"""Color Match: play a card of the same color or number, from a hand of your own."""
