# shellcheck shell=bash
# Sourced from the top of the checkout, to find the tools that scripts/setup puts into .tools/.
export PATH=$PWD/.tools/python/bin:$PATH:$PWD/.tools/weed/bin:$PWD/.tools/biome/bin:$PWD/.tools/actionlint/bin
export PLAYWRIGHT_BROWSERS_PATH=$PWD/.tools/browsers
if [[ -x .tools/chromium ]]; then export CHROMIUM=${CHROMIUM:-$PWD/.tools/chromium}; fi
# The other versions of ffmpeg that the tests of decoding try, one on each line.
TEST_FFMPEGS=$(compgen -G "$PWD/.tools/ffmpeg-*/bin/ffmpeg" || true)
export TEST_FFMPEGS
