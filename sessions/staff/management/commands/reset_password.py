from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from sessions.staff import accounts
from sessions.staff.forms import NewPasswordForm
from sessions.staff.models import Facilitator


class Command(BaseCommand):
    help = "Set a facilitator's password, sign them out everywhere, and print a new recovery code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        if Facilitator._meta.db_table not in connection.introspection.table_names():
            raise CommandError(f"There is no Circledeck data in {settings.DATA_DIR}.")
        facilitator = next(iter(accounts.named(username)), None)
        if facilitator is None:
            known = Facilitator.objects.order_by("username").values_list("username", flat=True)
            raise CommandError(
                f"Nobody here is called {username}. Usernames: {', '.join(known) or 'none yet'}."
            )
        code = accounts.reset_password(facilitator, self.ask_for_password(facilitator))
        self.stdout.write(f"The password of {facilitator.username} is changed.")
        self.stdout.write(f"New recovery code, shown only once: {code}")
        if not facilitator.is_active:
            self.stdout.write("This account is deactivated. An administrator can reactivate it.")

    def ask_for_password(self, facilitator: Facilitator) -> str:
        try:
            password = getpass("New password (nothing shows as you type): ")
            again = getpass("Type it again: ")
        except (EOFError, KeyboardInterrupt):
            raise CommandError("Nothing was changed.") from None
        form = NewPasswordForm({"new_password": password, "again": again})
        form.facilitator = facilitator
        if not form.is_valid():
            first_problem = next(iter(form.errors.values()))[0]
            raise CommandError(f"{first_problem} Nothing was changed.")
        return password
