"""The board editor's window. Its model is `mapmaking/editing/`."""
