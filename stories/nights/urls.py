from django.urls import include, path

from stories.nights import api, views

pages = [
    path("campaigns/<uuid:campaign_id>/issues/", views.issues, name="issues"),
    path("campaigns/<uuid:campaign_id>/issues/new/", views.end_night, name="end-night"),
    path("issues/<uuid:issue_id>/", views.issue, name="issue"),
    path("issues/<uuid:issue_id>/edit/", views.edit_issue, name="edit-issue"),
    path("issues/<uuid:issue_id>/redraft/", views.redraft_issue, name="redraft-issue"),
    path("issues/<uuid:issue_id>/withdraw/", views.withdraw_issue, name="withdraw-issue"),
]

in_api = [
    path("campaigns/<uuid:campaign_id>/issues/", api.IssuesView.as_view(), name="api-issues"),
    path("issues/<uuid:issue_id>/", api.IssueView.as_view(), name="api-issue"),
    path("issues/<uuid:issue_id>/redraft/", api.RedraftView.as_view(), name="api-redraft-issue"),
    path("issues/<uuid:issue_id>/publish/", api.PublishView.as_view(), name="api-publish-issue"),
]

urlpatterns = [*pages, path("api/v1/", include(in_api))]
