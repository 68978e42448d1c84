"""The panels beside the editor's map."""
