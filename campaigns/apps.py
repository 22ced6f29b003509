from django.apps import AppConfig
from django.core import checks


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # These import models, which are not loaded until here.
        from campaigns.journal.checks import check_events, check_models  # noqa: PLC0415

        checks.register(check_models, "journal")
        checks.register(check_events, "journal")
