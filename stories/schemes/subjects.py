from stories.schemes.selectors import current_schemes
from stories.subjects import Subject

SCHEME = Subject("scheme", "Scheme", rows=current_schemes, icon="time-bomb")
