from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class StaffConfig(AppConfig):
    name = "sessions.staff"

    def ready(self) -> None:
        from sessions.staff.sign_ins import start_clock

        user_logged_in.connect(start_clock)
