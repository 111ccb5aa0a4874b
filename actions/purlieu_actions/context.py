"""The process-wide knowledge base.

Rasa instantiates components and actions by class name, so they cannot receive it as a constructor argument.
"""

from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.workspace import Workspace

_knowledge_base: KnowledgeBase | None = None


def set_knowledge_base(knowledge_base: KnowledgeBase) -> None:
    global _knowledge_base
    _knowledge_base = knowledge_base


def current_guide() -> KnowledgeBase:
    """Return the knowledge base that was set or, under Rasa's command line, open the one that the environment names."""
    global _knowledge_base
    if _knowledge_base is None:
        _knowledge_base = KnowledgeBase.open(Workspace.from_environment())
    return _knowledge_base
