"""What leaves the laptop or comes to it: a shared box, the backup and the printout."""
