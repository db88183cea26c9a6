# shellcheck shell=bash
# Provides the oldest and the newest Node that Lacuna supports, for the tests of installing it.
# .ci/run sources it.

export LACUNA_TEST_NODES=
for major in 20 24; do
  if [[ "$(node --version)" != "v$major."* ]]; then
    prefix="${scratch:?}/node$major"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "nodejs=$major"
    LACUNA_TEST_NODES+=":$prefix/bin/node"
  fi
done
