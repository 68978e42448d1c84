"""The choices of `hard`, each played on a copy and judged by the forecast."""
