"""Detect spam before extraction."""

import re

_SPAM_WINDOW_CHARS = 400
_MIN_REPETITION_WORDS = 20
_MIN_REPETITION_RATIO = 6
_MAX_REPETITION_VOCABULARY = 5
_MIN_PROMOTION_SIGNALS = 2
_BOT_NOTICES = ("this is an automated posting", "i am a bot", "i'm a bot", "action was performed automatically")
_CALLS_TO_ACTION = (
    *("click here", "click the link", "link in bio", "buy now", "order now", "sign up now", "call now", "dm me"),
    *("promo code", "discount code", "referral code", "use code", "use my code", "act now", "follow me on"),
    *("check out my", "visit my", "visit our website", "free trial", "free quote", "guaranteed income"),
    *("per day from home", "whatsapp me", "subscribe to my", "viagra"),
)
# Residents mention these too: "our street has a WhatsApp group", "a casino next to a payday loan shop".
_PROMOTION_TOPICS = (
    *("% off", "limited time", "whatsapp", "telegram", "follow me", "subscribe", "make money", "earn money"),
    *("bitcoin", "crypto", "forex", "casino", "escorts", "followers", "payday loan", "giveaway"),
)
_URL = re.compile(r"https?://\S+|www\.\S+")


def is_spam(text: str) -> bool:
    """Return whether `text` ends with a bot's notice, or starts with a promotion or a few words repeated."""
    prefix = text[:_SPAM_WINDOW_CHARS].lower()
    suffix = text[-_SPAM_WINDOW_CHARS:].lower()
    return any(map(suffix.__contains__, _BOT_NOTICES)) or _is_repetitive(prefix) or _is_promotion(prefix)


def _is_repetitive(text: str) -> bool:
    words = text.split()
    max_vocabulary_size = min(len(words) // _MIN_REPETITION_RATIO, _MAX_REPETITION_VOCABULARY)
    return len(words) >= _MIN_REPETITION_WORDS and len(set(words)) <= max_vocabulary_size


def _is_promotion(lowercase_text: str) -> bool:
    # Legitimate posts often contain one such phrase, or a URL, so a single signal is not enough.
    call_count = sum(map(lowercase_text.__contains__, _CALLS_TO_ACTION))
    topic_count = sum(map(lowercase_text.__contains__, _PROMOTION_TOPICS))
    url_count = int(bool(_URL.search(lowercase_text)))
    if call_count:
        return call_count + topic_count + url_count >= _MIN_PROMOTION_SIGNALS
    return bool(url_count) and topic_count >= _MIN_PROMOTION_SIGNALS
