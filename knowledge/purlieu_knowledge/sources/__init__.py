"""Download text sources, detect their formats, and parse them into documents."""
