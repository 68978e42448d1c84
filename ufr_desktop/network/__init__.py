"""A host behind a socket, and the guests who reach it. Imports no Qt."""
