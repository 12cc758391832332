from django.apps import AppConfig


class PlansConfig(AppConfig):
    name = "sessions.plans"
