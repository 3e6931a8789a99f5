"""Tree → the SVG picture and Plotly figures."""
