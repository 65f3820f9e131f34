"""This package holds the cryptography of fair dealing: encrypted cards, proofs and signatures."""
