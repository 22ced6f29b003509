from django.urls import path

from characters.notices import api, views

_NOTICE = "characters/<uuid:character_id>/notices/<uuid:notice_id>/"

urlpatterns = [
    path(f"{_NOTICE}dismiss/", views.dismiss, name="dismiss-notice"),
    path(f"api/v1/{_NOTICE}", api.NoticeView.as_view(), name="api-notice"),
    path(
        "api/v1/campaigns/<uuid:campaign_id>/notices/",
        api.NoticesView.as_view(),
        name="api-notices",
    ),
]
