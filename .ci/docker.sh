# shellcheck shell=bash
# Where no Docker engine answers, starts a private one with no network, builds a base image from
# Debian's packages, and stops the engine on exit. .ci/run sources it.

if ! docker info >/dev/null 2>&1; then
  engine="${scratch:?}/engine"
  mkdir -m 700 "$engine"
  export DOCKER_HOST="unix://$engine/sock" LACUNA_BASE_IMAGE=lacuna-test-base
  as_root dockerd --bridge=none --iptables=false --ip6tables=false --ip-forward=false \
    --ip-masq=false --data-root "$engine/data" --exec-root "$engine/run" \
    --pidfile "$engine/pid" --group "$(id -g)" -H "$DOCKER_HOST" >"$engine/log" 2>&1 &
  engine_job=$!
  stop_engine() {
    as_root kill "$(cat "$engine/pid")" || true
    wait "$engine_job" || true
  }

  base="${tools:?}/base.tar"
  if [[ ! -e "$base" ]]; then
    # Like the default image, it has libstdc++, which NumPy's wheels need.
    as_root mmdebstrap --quiet --variant=essential --format=tar \
      --include=python3,python3-venv,ca-certificates,libstdc++6 \
      bookworm "$base.draft" /etc/apt/sources.list.d/debian.sources
    mv "$base.draft" "$base"
  fi
  if ! timeout 60 bash -c 'until docker info >/dev/null 2>&1; do sleep 0.5; done'; then
    cat "$engine/log"
    exit 1
  fi
  docker import "$base" "$LACUNA_BASE_IMAGE" >/dev/null
fi
