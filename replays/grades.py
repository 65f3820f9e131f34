"""Putting a result's grade into words and JSON, for everything that shows a replay."""

from collections.abc import Iterable

from dragonraid.p2p import Charter, Grade, fingerprint
from dragonraid.p2p.protocol.charter import signing_keys

from .verifier import Verdict


def signer_name(charter: Charter, signer: int) -> str:
    """Name a signer. The number after the last player stands for the charter's witness."""
    return charter.players[signer].name if signer < len(charter.players) else "the organiser"


def signer_names(charter: Charter, signers: Iterable[int]) -> list[str]:
    return [signer_name(charter, signer) for signer in signers]


def with_keys(charter: Charter, signers: Iterable[int]) -> str:
    """Name signers together with their keys, since anybody can take a name."""
    keys = signing_keys(charter)
    return ", ".join(f"{signer_name(charter, n)} (key {fingerprint(keys[n])})" for n in signers)


def caveats(verdict: Verdict) -> list[str]:
    """Return the sentences that warn a reader about a result which is not proved."""
    charter = verdict.charter
    if charter is None or verdict.grade in (None, Grade.PROVED):
        return []
    # Whoever has signed an early end may still be missing, because they have not accepted it.
    unaccepted = [n for n in verdict.missing if verdict.early and n not in verdict.unsigned]
    unsigned = [n for n in verdict.missing if n not in unaccepted]
    reasons = ", or ".join(
        f"{consent} by {', '.join(signer_names(charter, signers))}"
        for consent, signers in (("signed", unsigned), ("accepted", unaccepted))
        if signers
    )
    sentences = [f"The result is only {verdict.grade}: it has not been {reasons}."]
    if verdict.grade is Grade.WITNESSED:
        witnesses = with_keys(charter, verdict.witnesses)
        sentences.append(f"It is as good as the word of its witnesses: {witnesses}.")
    else:
        sentences.append("Whoever made the file could have made up this ending.")
    return sentences


def grade_fields(verdict: Verdict) -> dict[str, object]:
    """Return the grade and its reasons under their JSON keys."""
    charter = verdict.charter
    keys = signing_keys(charter) if charter else []
    return {
        "grade": verdict.grade,
        "unconfirmed": verdict.unconfirmed,
        "missing": signer_names(charter, verdict.missing) if charter else [],
        "witnesses": signer_names(charter, verdict.witnesses) if charter else [],
        "witness_keys": [keys[signer].hex() for signer in verdict.witnesses],
        "early": verdict.early,
    }
