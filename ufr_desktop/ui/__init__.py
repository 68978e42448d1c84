"""The windows. Nothing else imports Qt."""
