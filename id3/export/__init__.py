"""Results → files, one module per format."""
