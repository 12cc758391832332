from django.urls import path

from sessions.records.home import views as home
from sessions.records.progress import views as progress
from sessions.records.reports import views as reports
from sessions.records.upkeep import erase_views, group_views
from sessions.records.upkeep import views as upkeep

urlpatterns = [
    path("", home.home, name="home"),
    path("groups/<int:pk>/", home.group_page, name="group"),
    path("groups/<int:pk>/archive/", group_views.archive, name="archive-group"),
    path("groups/<int:pk>/bring-back/", group_views.bring_back, name="bring-back-group"),
    path("groups/<int:pk>/hand-over/", group_views.hand_over, name="hand-over"),
    path(
        "groups/<int:pk>/children/<int:child_pk>/remove/",
        group_views.remove_child,
        name="remove-child",
    ),
    path("children/<int:pk>/", progress.child_page, name="child"),
    path("children/<int:pk>/charts-printed/", progress.charts_printed, name="charts-printed"),
    path("children/<int:pk>/erase/", erase_views.erase, name="erase-child"),
    path("finish-erasing/", erase_views.finish_erasing, name="finish-erasing"),
    path("search/", reports.search_page, name="search"),
    path("reports/", reports.reports, name="reports"),
    path("reports/principal/", reports.principal_report, name="principal-report"),
    path("reports/service-log.<slug:extension>", reports.service_log_file, name="service-log"),
    path("access-log/", upkeep.access_log, name="access-log"),
    path("retention/", upkeep.retention, name="retention"),
]
