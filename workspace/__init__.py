"""What is stored on disk, and the queue of background jobs."""
