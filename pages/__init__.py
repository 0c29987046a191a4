"""One layout per page, and the components they share. No computation."""
