from django.apps import AppConfig


class StaffConfig(AppConfig):
    name = "sessions.staff"
