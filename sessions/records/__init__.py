"""The models of what happened, and the helpers that features share."""
