"""The steps of a company's operating turn."""
