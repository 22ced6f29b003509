from django.urls import include, path

api = [
    path("rules/", include("rules.web.urls")),
    path("", include("uhweb.screen.api_urls")),
    path("", include("campaigns.api.urls")),
    path("", include("combat.api.urls")),
    path("", include("combat.pace.api_urls")),
    path("", include("campaigns.invitations.urls")),
]

urlpatterns = [
    path("", include("uhweb.pages.urls")),
    path("", include("uhweb.accounts.urls")),
    path("", include("uhweb.hosting.urls")),
    path("", include("uhweb.backups.urls")),
    path("", include("uhweb.campaign_file.urls")),
    path("", include("uhweb.deleting.urls")),
    path("", include("uhweb.screen.urls")),
    path("", include("uhweb.editions.urls")),
    path("rules/", include("rules.web.reference.urls")),
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("uhweb.sharing.urls")),
    path("", include("uhweb.journal.urls")),
    path("", include("stories.urls")),
    path("", include("combat.urls")),
    path("", include("uhweb.clock.urls")),
    path("api/v1/", include(api)),
]

handler400 = "uhweb.hosting.errors.bad_request"
handler404 = "uhweb.hosting.errors.not_found"
handler500 = "uhweb.hosting.errors.server_error"
