"""Packs made from public transcriptions that the user has downloaded."""

from ufr_desktop.mapmaking.importing.recognising import import_pack, is_transcription

__all__ = ["import_pack", "is_transcription"]
