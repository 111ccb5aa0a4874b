"""Idempotency records, which let the widget retry a message without running a second turn.

A record is stored in its conversation's row, so the two expire together and all server processes share it.
"""

import base64
import hashlib
import secrets
import zlib
from dataclasses import dataclass, replace

from cryptography.fernet import Fernet

from purlieu.conversation_store import ConversationStore

_MAX_MESSAGE_DIGESTS = 50


@dataclass(frozen=True)
class IdempotencyRecord:
    """The digests of a conversation's recent message ids, and the response to the last message."""

    public_id: str
    """The conversation id that the browser sends."""
    message_digests: tuple[str, ...] = ()
    encrypted_response: str | None = None
    """Encrypted because it contains quotes, which must be unreadable after `purlieu forget`.

    The key is derived from the message id, which the browser sends with a retry and the server never stores.
    """

    @property
    def conversation_id(self) -> str:
        """`public_id` with the channel prefix, as the bot and the conversation store use it."""
        return f"web:{self.public_id}"

    def has_message(self, message_id: str) -> bool:
        return _hash_message_id(message_id) in self.message_digests

    def decrypt_response(self, message_id: str) -> str | None:
        """Return the cached response body, or None unless `message_id` is the last message and its turn completed."""
        if not self.encrypted_response or self.message_digests[-1] != _hash_message_id(message_id):
            return None
        compressed_body = _create_cipher(message_id).decrypt(self.encrypted_response)
        return zlib.decompress(compressed_body).decode()


class IdempotencyStore:
    """Reads and writes records in the `receipt` column. The JSON keys are part of the stored conversation format."""

    def __init__(self, conversation_store: ConversationStore) -> None:
        self._conversation_store = conversation_store

    def create_conversation(self) -> str:
        """Create an empty conversation and return its public id.

        Raises:
            CapacityExceededError: If the conversation store is full.
        """
        self._conversation_store.reserve_capacity()
        record = IdempotencyRecord(public_id=secrets.token_hex(16))
        self._save_record(record)
        # Without an event list, the first turn would count as a second new conversation.
        self._conversation_store.save(record.conversation_id, [])
        return record.public_id

    def load_record(self, public_id: str) -> IdempotencyRecord | None:
        empty_record = IdempotencyRecord(public_id)
        fields = self._conversation_store.load(empty_record.conversation_id, "receipt")
        if not fields:
            return None
        return replace(empty_record, message_digests=tuple(fields["seen"]), encrypted_response=fields["sealed_reply"])

    def save_message_id(self, record: IdempotencyRecord, message_id: str) -> IdempotencyRecord:
        """Mark `message_id` as received, discard the previous response, and return the updated record."""
        message_digests = (*record.message_digests, _hash_message_id(message_id))[-_MAX_MESSAGE_DIGESTS:]
        record = replace(record, message_digests=message_digests, encrypted_response=None)
        self._save_record(record)
        return record

    def save_response(self, record: IdempotencyRecord, message_id: str, response_body: str) -> None:
        compressed_body = zlib.compress(response_body.encode(), level=1)
        encrypted_response = _create_cipher(message_id).encrypt(compressed_body).decode()
        self._save_record(replace(record, encrypted_response=encrypted_response))

    def _save_record(self, record: IdempotencyRecord) -> None:
        fields = {
            "conversation": record.public_id,
            "seen": record.message_digests,
            "sealed_reply": record.encrypted_response,
        }
        self._conversation_store.save(record.conversation_id, fields, "receipt")


def _hash_message_id(message_id: str) -> str:
    return hashlib.blake2s(message_id.encode(), digest_size=8, person=b"seen").hexdigest()


def _create_cipher(message_id: str) -> Fernet:
    # `person` differs from that of `_hash_message_id`, so a stored digest reveals nothing about the key.
    key = hashlib.blake2s(message_id.encode(), person=b"reply").digest()
    return Fernet(base64.urlsafe_b64encode(key))
