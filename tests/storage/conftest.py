from tests.play.toy import toy_game  # noqa: F401
