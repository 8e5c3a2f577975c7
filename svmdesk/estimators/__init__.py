"""The way in from a notebook: scikit-learn estimators on our tasks, and `show`."""
