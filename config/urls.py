from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("sessions.staff.urls")),
    path("", include("config.hosting.urls")),
    path("", include("sessions.roster.urls")),
    path("", include("sessions.records.urls")),
    path("", include("sessions.live.urls")),
    path("decks/", include("questions.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "config.hosting.full_disk.bad_request"
handler500 = "config.hosting.full_disk.server_error"
