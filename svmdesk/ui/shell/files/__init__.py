"""Opening, saving, importing and exporting, as the window does them."""
