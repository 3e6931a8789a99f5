"""The only Streamlit code in the package."""
