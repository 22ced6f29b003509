from django.apps import AppConfig
from django.core import checks
from django.db.backends.signals import connection_created

from campaigns.folding import teach_sqlite


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # These import models, which are not loaded until here.
        from campaigns.journal.checks import check_events, check_models  # noqa: PLC0415

        connection_created.connect(teach_sqlite)
        checks.register(check_models, "journal")
        checks.register(check_events, "journal")
