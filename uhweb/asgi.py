import os

import django
from django.core.handlers.asgi import ASGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uhweb.settings")
django.setup(set_prefix=False)

from campaigns.live.streams import with_streams  # noqa: E402 - it needs the apps loaded

application = with_streams(ASGIHandler())
