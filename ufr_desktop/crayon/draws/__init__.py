"""Drawing from the demand decks: hands, the events that turn up, and the losses that they bring."""
