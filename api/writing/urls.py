from django.urls import path

from api.writing import me, reports, rosters

urlpatterns = [
    path("me/", me.MeView.as_view(), name="api-me"),
    path("rosters/", rosters.NewRosterView.as_view(), name="api-rosters"),
    path("rosters/<int:id>/", rosters.RosterView.as_view(), name="api-roster"),
    path("teams/<slug:slug>/revision/", rosters.RevisionView.as_view(), name="api-revision"),
    path("fixtures/<int:id>/report/", reports.FixtureReportView.as_view(), name="api-fixture-report"),
    path("reports/", reports.NewReportView.as_view(), name="api-reports"),
    path("reports/<int:id>/", reports.ReportView.as_view(), name="api-report"),
    path("reports/<int:id>/confirm/", reports.ConfirmView.as_view(), name="api-report-confirm"),
    path("reports/<int:id>/dispute/", reports.DisputeView.as_view(), name="api-report-dispute"),
    path("reports/<int:id>/withdraw/", reports.WithdrawView.as_view(), name="api-report-withdraw"),
]
