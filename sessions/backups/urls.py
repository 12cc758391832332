from django.urls import path

from sessions.backups import views

urlpatterns = [
    path("settings/backups/", views.backups, name="backups"),
    path("settings/backups/now/", views.back_up_now, name="back-up-now"),
    path("welcome/<slug:token>/restore/", views.restore, name="restore"),
]
