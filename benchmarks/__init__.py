"""Speed and memory, beside peers, in one run: `python3 packaging/bootstrap.py bench`."""
