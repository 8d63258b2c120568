# A tag such as v1.2.3 becomes a release with the archive, the .deb and their checksums, and an image.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    container: swift:6.3-bookworm
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - name: Build the archive and the package
        run: |
          archive=$(scripts/package-tar)
          package=$(scripts/package-deb)
          if [[ $archive != *"/wavecrest-${GITHUB_REF_NAME#v}-"* ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the source builds $archive."
            exit 1
          fi
          mkdir dist
          mv "$archive" "$package" dist
          cd dist
          sha256sum -- *.tar.gz *.deb >SHA256SUMS
      - uses: actions/upload-artifact@v4
        with: { name: dist, path: dist, if-no-files-found: error }

  try:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - uses: actions/download-artifact@v4
        with: { name: dist, path: dist }
      - name: Try the archive in an empty root
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq --no-install-recommends ffmpeg
          sudo scripts/check-archive dist/*.tar.gz
      - id: archive
        run: echo "path=$(echo dist/*.tar.gz)" >>"$GITHUB_OUTPUT"
      - uses: ./
        with:
          command: install
          archive: ${{ steps.archive.outputs.path }}
      - run: wavecrest --version

  publish:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - name: Build the image
        run: |
          docker build --tag wavecrest \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
          docker run --rm wavecrest --version
      - uses: actions/download-artifact@v4
        with: { name: dist, path: dist }
      - name: Publish the image and the release
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          for tag in "${GITHUB_REF_NAME#v}" latest; do
            docker tag wavecrest "$image:$tag"
            docker push "$image:$tag"
          done
          digest=$(docker inspect --format '{{index .RepoDigests 0}}' wavecrest)
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "The image is \`$digest\`."
