"""The slow analyses, which run on a worker of their own."""
