from sessions.records.urls import overview, paperwork

app_name = "records"

urlpatterns = [*overview.urlpatterns, *paperwork.urlpatterns]
