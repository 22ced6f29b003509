"""Serving the site: the server, the data folder, the network, logs and error pages."""
