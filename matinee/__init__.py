"""The methods, as plain functions on pandas, NumPy and SciPy."""
