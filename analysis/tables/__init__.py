"""Reading files, matching samples, and the Dataset that every analysis takes."""
