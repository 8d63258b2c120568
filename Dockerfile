# Both must be the same release of Debian or Ubuntu.
ARG BUILD_IMAGE=swift:6.3-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY scripts/setup scripts/tools.sh scripts/
RUN scripts/setup package
COPY . .
RUN mv "$(scripts/package-deb)" /wavecrest.deb

FROM ${RUN_IMAGE}
# Set this to "" for a much smaller image that reads no AAC, M4A, WebM or video.
ARG EXTRA_PACKAGES=ffmpeg
COPY --from=build /wavecrest.deb /tmp/
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        /tmp/wavecrest.deb ${EXTRA_PACKAGES} \
    && rm -rf /tmp/wavecrest.deb /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin wavecrest \
    && install -d -o wavecrest -g wavecrest /data

# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV WAVECREST_HOST=0.0.0.0 WAVECREST_STORE_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["wavecrest", "health"]
ENTRYPOINT ["wavecrest"]
CMD ["serve"]
