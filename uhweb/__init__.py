"""The site: settings, URLs, the command, accounts, hosting, and pages that join several apps."""
