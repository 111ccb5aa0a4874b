import huggingface_hub
import pytest

from purlieu_models import encoder


@pytest.fixture
def empty_hub_cache(tmp_path, monkeypatch):
    monkeypatch.delenv("PURLIEU_ENCODER", raising=False)
    monkeypatch.setattr(encoder.hub_constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(encoder.hub_constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(encoder, "get_sentence_encoder", encoder.get_sentence_encoder.__wrapped__)


def test_find_sentence_encoder_returns_none_when_offline_and_not_cached(empty_hub_cache, caplog):
    assert encoder.find_sentence_encoder.__wrapped__() is None
    assert "PURLIEU_ENCODER" in caplog.text


def test_get_sentence_encoder_rejects_download_with_wrong_checksum(empty_hub_cache, tmp_path, monkeypatch):
    (tmp_path / "weights").write_text("changed")
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, **__: tmp_path / "weights")
    with pytest.raises(encoder.ModelChecksumError):
        encoder.get_sentence_encoder()
