from django.urls import path

from sessions.reports.results import views

app_name = "results"

urlpatterns = [path("groups/<int:pk>/results/", views.results, name="page")]
