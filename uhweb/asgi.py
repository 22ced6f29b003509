import gc
import os

import django
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uhweb.settings")
django.setup(set_prefix=False)

# These need the apps loaded.
from campaigns.live.streams import with_streams  # noqa: E402
from uhweb.hosting.handler import OneThreadHandler  # noqa: E402
from uhweb.hosting.lifespan import with_prompt_shutdown  # noqa: E402

application = with_prompt_shutdown(with_streams(OneThreadHandler()))

# This loads every view. Frozen, all that code is spared the collector's rounds, which would
# otherwise stop a request for a tenth of a second now and then.
reverse("home")
gc.freeze()
