# Two replicas that share a bucket, behind nginx, at http://localhost:8080/waveforms/.
#
#     printf '%s=%s\n' API_KEY "$(openssl rand -hex 32)" BUCKET_SECRET "$(openssl rand -hex 32)" \
#         >config/.env
#     docker compose -f config/compose.yaml up --build
name: wavecrest

x-bucket-credentials: &bucket-credentials
  AWS_ACCESS_KEY_ID: wavecrest
  AWS_SECRET_ACCESS_KEY: ${BUCKET_SECRET:?Set it in config/.env, as the top of this file shows}

services:
  proxy:
    image: nginx:stable
    ports: ["8080:80"]
    volumes: ["./nginx.conf:/wavecrest.conf:ro"]
    # The service's name has the address of every replica, and nginx reads it when it starts.
    command:
      - sh
      - -c
      - >-
        sed s/127.0.0.1:8080/wavecrest:8080/ /wavecrest.conf >/etc/nginx/conf.d/default.conf
        && exec nginx -g 'daemon off;'
    depends_on:
      wavecrest: { condition: service_healthy, restart: true }
    restart: unless-stopped

  wavecrest:
    build: ..
    # Each gets a volume of its own for its store. What must last is in the bucket.
    deploy: { replicas: 2 }
    environment:
      <<: *bucket-credentials
      WAVECREST_API_KEYS: ${API_KEY:?Set it in config/.env, as the top of this file shows}
      WAVECREST_PUBLIC_URL: ${PUBLIC_URL:-http://localhost:8080/waveforms}
      WAVECREST_S3_URL: http://bucket:8333/wavecrest
    networks: [default, storage]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    stop_grace_period: 40s
    depends_on:
      make-bucket: { condition: service_completed_successfully }
    restart: unless-stopped

  # Any other S3 service will do in place of these two.
  bucket:
    image: &seaweedfs chrislusf/seaweedfs:4.18
    command: server -dir=/data -s3 -master.telemetry=false -master.volumeSizeLimitMB=1024 -volume.max=0
    environment: *bucket-credentials
    # Only its S3 port asks for credentials, so nothing but the replicas may reach it.
    networks: [storage]
    volumes: ["bucket:/data"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://bucket:8333/healthz"]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  make-bucket:
    image: *seaweedfs
    entrypoint: [sh, -c, "echo s3.bucket.create -name wavecrest | weed shell -master=bucket:9333"]
    networks: [storage]
    depends_on:
      bucket: { condition: service_healthy }

networks:
  storage: { internal: true }

volumes:
  bucket:
