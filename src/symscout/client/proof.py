"""How the daemon shows that it knows the token, before a client sends it anything of worth.

Once the daemon has died, any user may listen on its port. So a client opens each connection with a
random challenge, and sends its request on that same connection only if the answer is right.
"""

# `hashlib` gives the same function, but first loads OpenSSL.
from _blake2 import blake2b

PROOF_PATH, CHALLENGE_HEADER, PROOF_HEADER = "/proof", "symscout-challenge", "symscout-proof"


def proof_of(token: str, challenge: str, client: tuple[str, int], daemon_port: int) -> str:
    """It holds for one connection only, so a stand-in gains nothing by asking the real daemon."""
    message = f"{client[0]}:{client[1]} {daemon_port} {challenge}"
    return blake2b(message.encode(), key=blake2b(token.encode()).digest()).hexdigest()
