"""What either end of a connection may send. docs/network.md lists them."""

MB = 1_000_000

GUEST_MESSAGE_BYTES = 256_000
HOST_MESSAGE_BYTES = 48 * MB
COPY_BYTES = 32 * MB
BACKLOG_BYTES = 16 * MB  # waiting for one slow guest

MESSAGES_A_SECOND = 100
MESSAGES_AT_ONCE = 400

SOCKETS = 900
SOCKETS_AN_ADDRESS = 300
STRANGERS_AN_ADDRESS = 40  # connections that have shown no invitation
SPECTATORS = 40  # at one table
VISITORS = 24  # at one table, yet to be admitted
GREETING_SECONDS = 15.0
PING_SECONDS = 10.0  # a silence of twice this ends the connection

SEATS = 16
ADDRESSES = 8
NAME_LETTERS = 40
CHAT_LETTERS = 500
CHAT_LINES = 300  # that a table keeps
