"""A ship between the realms: in harbour, on its voyage, and at the first landfall."""
