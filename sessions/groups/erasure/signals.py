from django.dispatch import Signal

# Sent in an erasure's transaction, before anything is deleted, with `child`, `by` and `groups`.
erasing = Signal()
