import sys

from ufr_desktop.cli import main

if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1].startswith("-"):  # as a frozen helper process is started
        import multiprocessing

        multiprocessing.freeze_support()
    sys.exit(main())
