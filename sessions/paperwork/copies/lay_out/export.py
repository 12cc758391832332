"""A finished copy, which can be had as plain text, as a Word file or as a page to print."""

from dataclasses import dataclass

from questions.file_names import file_name
from safeforms.autosave import fingerprint
from sessions.paperwork.copies.document import Document
from sessions.paperwork.copies.lay_out.plain_text import as_text
from sessions.paperwork.copies.take_out.cleaning import Held
from sessions.records.blocks import freeze
from sessions.redaction.copies import CopyCheck


@dataclass(frozen=True)
class Export:
    """The templates in paperwork/copies/ lay out `document` for the preview and for printing."""

    document: Document
    # For the preview alone: the names that were found, and the blocks that were held back.
    check: CopyCheck
    held_back: list[Held]

    @property
    def may_leave(self) -> bool:
        """Return whether each doubt about a name has been decided."""
        return not self.check.undecided

    def text(self) -> str:
        return as_text(self.document)

    def word_file(self) -> bytes:
        # Loaded on first use, so that the server starts quickly and stays small.
        from sessions.paperwork.copies.lay_out.word import as_word

        return as_word(self.document)

    def word_file_name(self) -> str:
        about = f"{self.document.child.name} - {self.document.title} - {self.document.period}"
        return file_name(about, "docx")

    def fingerprint(self) -> str:
        """Return a hash of the contents, to check that what goes out is what was read."""
        return fingerprint([self.text(), freeze(self.document.blocks)])
