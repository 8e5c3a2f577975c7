"""The same rounds where features are many: kernel rows come from matrix products, and are kept."""
