from django.urls import path

from sessions.ratings import item_views as items
from sessions.ratings import views

app_name = "ratings"

RATINGS = "groups/<int:pk>/ratings/"

urlpatterns = [
    path(RATINGS, views.overview, name="overview"),
    path(f"{RATINGS}items/", items.edit_items, name="items"),
    path(f"{RATINGS}begin/", items.begin, name="begin"),
    path(f"{RATINGS}<slug:rater>/<slug:moment>/", views.grid, name="grid"),
    path(f"{RATINGS}<slug:rater>/<slug:moment>/sheets/", views.sheets, name="sheets"),
]
