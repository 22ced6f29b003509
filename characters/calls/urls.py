from django.urls import include, path

from characters.calls import api, views

pages = [
    path("campaigns/<uuid:campaign_id>/calls/new/", views.new_call, name="new-call"),
    path("calls/<uuid:call_id>/", views.call, name="call"),
    path("calls/<uuid:call_id>/answer/", views.answer, name="answer-call"),
    path("calls/<uuid:call_id>/rest/", views.roll_the_rest, name="roll-the-rest"),
    path("calls/<uuid:call_id>/close/", views.close, name="close-call"),
]

in_api = [
    path("campaigns/<uuid:campaign_id>/calls/", api.CallsView.as_view(), name="api-calls"),
    path("calls/<uuid:call_id>/", api.CallView.as_view(), name="api-call"),
    path("calls/<uuid:call_id>/answer/", api.AnswerCallView.as_view(), name="api-answer-call"),
    path("calls/<uuid:call_id>/rest/", api.RollTheRestView.as_view(), name="api-roll-the-rest"),
]

urlpatterns = [*pages, path("api/v1/", include(in_api))]
