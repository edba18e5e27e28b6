# The production stack, to stand behind your HTTPS proxy. See docs/operators.md.
x-app: &app
  build: .
  init: true
  restart: unless-stopped
  # Every setting in .env, such as EMAIL_URL, reaches the site, the worker and beat. Those below take precedence.
  env_file:
    - path: .env
      required: false
  environment:
    TRUSTINDEX_MODE: production
    TRUSTINDEX_DATA_DIR: /data
    TRUSTINDEX_URL: ${TRUSTINDEX_URL:?set it in .env, such as https://index.example.org}
    TRUSTINDEX_ORIGIN: ${TRUSTINDEX_ORIGIN:?set the permanent name of the log in .env, such as index.example.org/log}
    # A proxy on the host arrives from the gateway of the network below.
    TRUSTINDEX_TRUSTED_PROXIES: ${TRUSTINDEX_TRUSTED_PROXIES:-${SUBNET_PREFIX:-172.29.0}.1}
    DATABASE_URL: postgres://trustindex:${POSTGRES_PASSWORD:?set it in .env, such as from openssl rand -hex 24}@postgres/trustindex
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data

x-after-web: &after-web
  depends_on:
    web:
      condition: service_healthy

services:
  web:
    <<: *app
    command: trustindex serve --host 0.0.0.0 --port 8000 --workers 2 ${SERVE_OPTIONS:-}
    ports:
      - 127.0.0.1:${WEB_PORT:-8000}:8000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=8)"]
      interval: 10s
      timeout: 10s
      start_period: 90s

  worker:
    <<: [*app, *after-web]
    command: celery -A trustindex.celery worker --concurrency 2
    healthcheck:
      test: [CMD, python, -c, "import json, urllib.request as web; assert json.load(web.urlopen(web.Request('http://web:8000/healthz', headers={'Host': 'localhost'})))['worker'] == 'ok'"]
      start_period: 60s

  beat:
    <<: [*app, *after-web]
    command: celery -A trustindex.celery beat
    healthcheck:
      test: [CMD, python, -c, "import json, urllib.request as web; assert json.load(web.urlopen(web.Request('http://web:8000/healthz', headers={'Host': 'localhost'})))['beat'] == 'ok'"]
      start_period: 60s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: trustindex
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, trustindex]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing here needs to last: waiting work is kept in the database.
    command: redis-server --save ""
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  default:
    ipam:
      config:
        - subnet: ${SUBNET_PREFIX:-172.29.0}.0/24
          gateway: ${SUBNET_PREFIX:-172.29.0}.1

volumes:
  data:
  postgres:
