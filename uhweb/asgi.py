import os

import django
from django.core.handlers.asgi import ASGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uhweb.settings")
django.setup(set_prefix=False)

# These need the apps loaded.
from campaigns.live.refreshes import with_refreshes_in_turn  # noqa: E402
from campaigns.live.streams import with_streams  # noqa: E402
from uhweb.hosting.lifespan import with_prompt_shutdown  # noqa: E402

application = with_prompt_shutdown(with_streams(with_refreshes_in_turn(ASGIHandler())))
