"""Fair dealing: the group, ElGamal cards, proofs and signatures. No I/O."""
