"""The analyses as functions of DataFrames. `oncoweave.analysis` offers them by name."""
