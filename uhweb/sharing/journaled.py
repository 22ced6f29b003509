import uhweb.sharing.services  # noqa: F401 - importing it registers its sentence
