from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "uhweb.journal"

    def ready(self) -> None:
        from uhweb import wiring  # noqa: PLC0415 - it imports models, not loaded until here

        wiring.connect()
