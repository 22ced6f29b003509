from rules.moved import moved_to

__getattr__ = moved_to("characters.api.labels", "LabelsView", "NewLabels")
