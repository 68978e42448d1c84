from tests.session.toy import toy_game  # noqa: F401
