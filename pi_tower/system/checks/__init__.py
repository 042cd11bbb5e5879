"""What `pi-tower doctor` looks at. Nothing here changes the game or the system."""
