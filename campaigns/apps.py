from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Each app's `journaled` module registers its kinds of object and its events.
        autodiscover_modules("journaled")
