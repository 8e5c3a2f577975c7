"""What there is to show of a scene and its fit: arrays and sentences, with no drawing."""
