display_information:
  name: Purlieu
  description: What a neighbourhood is like, from official figures and real quotes.
features:
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: purlieu
    always_online: true
  slash_commands:
    - command: /purlieu
      description: Ask about a neighbourhood. Only you see the answer.
      usage_hint: somewhere quiet and green, near a station
      should_escape: false
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - chat:write
      - commands
      - im:history
      - users:read
settings:
  socket_mode_enabled: true
  event_subscriptions:
    bot_events: [app_mention, message.im]
  interactivity:
    is_enabled: true
