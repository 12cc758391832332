from django.apps import AppConfig


class QuestionsConfig(AppConfig):
    name = "questions"
    verbose_name = "Decks and cards"
    default_auto_field = "django.db.models.BigAutoField"
