"""The computer under the tower: systemd, power, the network, and checks on them."""
