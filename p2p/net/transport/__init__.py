"""How bytes reach another peer: TCP, TLS, relays, port mapping and the LAN."""
