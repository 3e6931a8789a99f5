"""File → Table: reading, column kinds and roles, and the shipped samples."""
