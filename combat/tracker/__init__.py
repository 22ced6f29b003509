"""The page of a live fight, with its action panel and questions."""
