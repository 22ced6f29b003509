"""Django looks for models here. Each feature keeps its own."""

from stories.adventures.models import Adventure  # noqa: F401
from stories.mentions.models import Mention  # noqa: F401
from stories.nights.models import Issue  # noqa: F401
from stories.rogues.models import RogueRuling  # noqa: F401
from stories.schemes.models import Scheme  # noqa: F401
from stories.week.models import Pick  # noqa: F401
from stories.world.models import WorldEntry  # noqa: F401
