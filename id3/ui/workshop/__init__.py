"""The tabs of the Workshop page."""
