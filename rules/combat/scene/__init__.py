"""The rules of a whole scene: bystanders, things, vehicles, hazards, countdowns and chases."""
