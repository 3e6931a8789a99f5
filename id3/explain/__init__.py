"""Tree → words and tables. Everything here is plain text; whoever shows it escapes it."""
