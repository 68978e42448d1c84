import os
import sys

from ufr_desktop.cli import main

if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1].startswith("-"):  # as a frozen helper process is started
        import multiprocessing

        multiprocessing.freeze_support()
    # Windows gives a windowed program no standard error. On macOS, Finder has launchd start it.
    if sys.stderr is None or (sys.platform == "darwin" and os.getppid() == 1):
        from ufr_desktop.cli import no_console

        sys.exit(no_console.run(main))
    sys.exit(main())
