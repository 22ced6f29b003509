import gc
import os

import django
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uhweb.settings")
django.setup(set_prefix=False)

# These need the apps loaded.
from campaigns.live.streams import with_streams  # noqa: E402
from uhweb.campaign_file.reading import MAX_FILE, MEGABYTE  # noqa: E402
from uhweb.hosting import descriptors  # noqa: E402
from uhweb.hosting.handler import OneThreadHandler  # noqa: E402
from uhweb.hosting.lifespan import with_prompt_shutdown  # noqa: E402

descriptors.raise_limit()
_views = OneThreadHandler(largest_body=MAX_FILE + MEGABYTE)
application = with_prompt_shutdown(with_streams(_views, most=descriptors.most_streams()))

# This loads every view. Frozen, all that code is spared the collector's rounds, which would
# otherwise stop a request for a tenth of a second now and then.
reverse("home")
gc.freeze()
