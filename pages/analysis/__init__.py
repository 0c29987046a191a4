"""What every analysis page shares: controls, network, details and tables around one result."""
