from django.contrib import admin
from django.urls import include, path

admin.autodiscover()

urlpatterns = [
    path("api/v1/", include("api.urls")),
    path("", include("league.admin.accounts.sign_in")),
    path("admin/", admin.site.urls),
    path("", include("matches.site.urls")),
]
