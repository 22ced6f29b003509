from django.urls import URLPattern, URLResolver, include, path

from characters.inquiries import api, views

pages = [
    path("characters/<uuid:character_id>/answers/", views.inquiries, name="inquiries"),
    path("inquiries/<uuid:inquiry_id>/answer/", views.answer, name="answer-inquiry"),
    path("inquiries/<uuid:inquiry_id>/read/", views.put_away, name="read-inquiry"),
]

on_inquiry = [
    path("answer/", api.AnswerInquiryView.as_view(), name="api-answer-inquiry"),
    path("read/", api.ReadInquiryView.as_view(), name="api-read-inquiry"),
]

in_api: list[URLPattern | URLResolver] = [
    path(
        "campaigns/<uuid:campaign_id>/inquiries/", api.InquiriesView.as_view(), name="api-inquiries"
    ),
    path("inquiries/<uuid:inquiry_id>/", include(on_inquiry)),
]

urlpatterns = [*pages, path("api/v1/", include(in_api))]
