from django.urls import path

from api.organising import approvals, desk, results

urlpatterns = [
    path("waiting/", desk.WaitingView.as_view(), name="api-waiting"),
    path("rosters/<int:id>/", approvals.RosterReviewView.as_view(), name="api-roster-review"),
    path("rosters/<int:id>/approve/", approvals.ApproveRosterView.as_view(), name="api-roster-approve"),
    path("rosters/<int:id>/return/", approvals.ReturnRosterView.as_view(), name="api-roster-return"),
    path("revisions/<int:id>/", approvals.RevisionReviewView.as_view(), name="api-revision-review"),
    path("revisions/<int:id>/approve/", approvals.ApproveRevisionView.as_view(), name="api-revision-approve"),
    path("revisions/<int:id>/return/", approvals.ReturnRevisionView.as_view(), name="api-revision-return"),
    path("reports/<int:id>/uphold/", desk.UpholdView.as_view(), name="api-report-uphold"),
    path("fixtures/<int:id>/result/", results.ResultView.as_view(), name="api-result"),
    path("fixtures/<int:id>/void/", results.VoidView.as_view(), name="api-result-void"),
    path("sequences/<int:id>/reopen/", desk.ReopenView.as_view(), name="api-sequence-reopen"),
]
