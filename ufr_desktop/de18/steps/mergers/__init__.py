"""The merger and acquisition rounds."""
