"""Questions that start from a gene, a drug or a list, and need no job."""
