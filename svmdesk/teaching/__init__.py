"""What the quick views and the overlays show. It follows a drag."""
