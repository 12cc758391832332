from django.urls import path

from sessions.plans import views
from sessions.plans.days_off import views as days_off

app_name = "plans"

urlpatterns = [
    path("groups/<int:pk>/plan/", views.plan_page, name="plan"),
    path("groups/<int:pk>/plan/new/", views.new_plan, name="new-plan"),
    path("groups/<int:pk>/plan/remove/", views.remove_plan, name="remove-plan"),
    path("groups/<int:pk>/plan/add-week/", views.add_week, name="add-week"),
    path("groups/<int:pk>/plan/calendar.ics", views.calendar, name="calendar"),
    path("weeks/<int:pk>/", views.edit_week, name="week"),
    path("weeks/<int:pk>/date/", views.change_date, name="date"),
    path("weeks/<int:pk>/remove/", views.remove_week, name="remove-week"),
    path("settings/calendar/", days_off.school_calendar, name="school-calendar"),
    path("settings/calendar/year/", days_off.set_year, name="set-year"),
    path("settings/calendar/days-off/", days_off.add_days_off, name="add-days-off"),
    path("settings/calendar/remove/", days_off.remove, name="remove-from-calendar"),
]
