"""Commands become events, and events become the table. Pure: no I/O and no clock."""
