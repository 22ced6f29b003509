"""The API for campaigns, and the pieces that the other apps' API views share."""
