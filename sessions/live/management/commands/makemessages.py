from pathlib import Path

from django.core.management.commands import makemessages

from sessions.live.screens.templates import marked_text


class BuildFile(makemessages.BuildFile):
    def preprocess(self) -> None:
        if not self.path.endswith(".jinja"):
            return super().preprocess()
        calls = (f"_({text!r})\n" for text in marked_text(Path(self.path).read_text("utf-8")))
        Path(self.work_path).write_text("".join(calls), "utf-8")
        return None


class Command(makemessages.Command):
    """Django's `makemessages`, which also reads Jinja files when given `-e jinja`."""

    build_file_class = BuildFile
