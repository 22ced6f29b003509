from stories.adventures.selectors import visible_adventures, visible_scenes
from stories.subjects import Subject, Text

ADVENTURE = Subject(
    "adventure", "Adventure", rows=visible_adventures, texts=(Text("summary"),), icon="open-book"
)
SCENE = Subject(
    "scene",
    "Scene",
    rows=visible_scenes,
    texts=(Text("read_aloud", "Read aloud"), Text("notes", "Judge’s notes")),
    linkable=True,
    icon="drama-masks",
)
