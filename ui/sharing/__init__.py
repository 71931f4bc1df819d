"""Serving a class on the network: the class code, the gate that asks for it, and the addresses."""
