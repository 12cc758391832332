"""What every form does: it saves once, does not overwrite unseen changes, and keeps its typing.

- `once` gives a repeated post the first one's response. `tags` puts its key into every form.
- `receipts` knows a repeat after that response is gone, as after a restart.
- `shown` and `autosave` detect that somebody else changed what a form edits.
- `confirming` does the same for a page that deletes or changes things without a field for each.
- `addresses` keeps typed words out of the browser's history.
- static/js/forms/ keeps unsaved typing in the tab.

An edit conflict is handled in one of three ways, by who is there to settle it:

- A form with a Save button mixes in `shown.AsShown`. It has no script, so the server settles it:
  each field posts the value that it showed, and the page comes back with both sets of changes.
- A form that saves as it is typed extends `autosave.DraftForm`. Its page must not be redrawn, so
  its script settles it: the server compares one fingerprint, and on a mismatch sends the stored
  values. The script merges them, and asks the user where both changed the same field.
- A jot or a concern's words on the console use `_text_to_store` in sessions/live/actions/noting.py.
  Nobody can be asked: the adult is leading a group, and the words may arrive after their field has
  left the screen. So a conflict is never refused, and both texts are kept.
"""
