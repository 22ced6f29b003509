from rules.moved import moved_to

__getattr__ = moved_to("characters.carrying", "carry_progress")
