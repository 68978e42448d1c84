"""What a save may hold. Each limit is far above any real game; docs/saves.md lists them."""

MB = 1_000_000

FILE_BYTES = 256 * MB
STEPS = 250_000
PARTS = 1_000
VALUE_BYTES = 16 * MB  # one step, snapshot or part, expanded
ALL_STEPS_BYTES = 512 * MB  # expanded, without their snapshots
PICTURE_BYTES = 2 * MB
NESTING = 64
CHANGES_A_SNAPSHOT = 1_000  # how many changes, and how many bytes of them, may follow one snapshot
CHANGE_BYTES_A_SNAPSHOT = 32 * MB
