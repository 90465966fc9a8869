services:
  warherald:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    env_file:
      - path: .env
        required: false
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      LOG_LEVEL: ${LOG_LEVEL:-INFO}
    volumes:
      - data:/data

volumes:
  data:
