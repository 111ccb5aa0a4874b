"""The entry point for `python -m purlieu`."""

from purlieu.cli import main

if __name__ == "__main__":
    main()
