from django.urls import path
from django.views.generic import TemplateView

_page = TemplateView.as_view(template_name="staff_page.html")

urlpatterns = [
    path("sessions/<int:pk>/", _page, name="session"),
    path("sessions/<int:pk>/after/", _page, name="after-session"),
    path("groups/<int:pk>/paper-session/", _page, name="paper-session"),
    path("sessions/<int:pk>/notes/<int:child_pk>/", _page, name="note"),
    path("concerns/<int:pk>/", _page, name="concern"),
    path("children/<int:pk>/export/", _page, name="child-export"),
    path("children/<int:pk>/records-request/", _page, name="records-request"),
]
