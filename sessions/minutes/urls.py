from django.urls import path

from sessions.minutes import views

app_name = "minutes"

urlpatterns = [
    path("reports/minutes/", views.minutes_table, name="table"),
    path("children/<int:pk>/minutes/", views.child_minutes, name="child"),
]
