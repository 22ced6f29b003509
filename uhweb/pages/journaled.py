import uhweb.campaign_file.services  # noqa: F401 - importing it registers its sentence
