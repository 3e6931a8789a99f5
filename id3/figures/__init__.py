"""Tree → the Graphviz picture and Plotly figures."""
