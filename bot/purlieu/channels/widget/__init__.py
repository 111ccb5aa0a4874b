"""The HTTP routes of the web widget. Its JavaScript and CSS are in purlieu/widget."""

from typing import TYPE_CHECKING

from aiohttp import web

from purlieu.channels.widget import assets, chat, city_data
from purlieu.settings import Settings

if TYPE_CHECKING:
    from purlieu.bot import Bot


def add_routes(app: web.Application, bot: Bot, settings: Settings) -> None:
    assets.add_routes(app, bot.knowledge_base.city, settings.allowed_origins)
    city_data.add_routes(app, bot.knowledge_base)
    chat.add_routes(app, bot)
