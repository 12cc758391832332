from django.urls import path

from questions.views import library

app_name = "questions"
urlpatterns = [
    path("", library.library, name="library"),
    path("<int:pk>/", library.deck, name="deck"),
]
