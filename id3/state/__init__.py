"""What a visitor has open and has chosen. It needs no Streamlit."""
