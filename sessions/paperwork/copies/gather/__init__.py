"""Step 1: read the child's records into a `Document`, with other children's names still in it.

Concerns, the words that they came from, private notes and the group's name are never gathered.
"""
