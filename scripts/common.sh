# Sourced by the scripts beside it: moves to the project root and finds or installs tools.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
TOOLS=$PWD/.cache/tools
PATH=$PATH:$TOOLS/uv/bin

has() { command -v "$1" >/dev/null; }

need_uv() {
  uv --version >/dev/null 2>&1 && return
  python3 -m pip install --quiet --target "$TOOLS/uv" uv
  PATH=$TOOLS/uv/bin:$PATH
}

# Prints the path of a Python that Home Assistant runs on.
find_python() {
  local wanted='>=3.14.2,<3.15' conda=$TOOLS/python/bin/python3.14
  if [ -x "$conda" ]; then
    echo "$conda"
  elif uv python find --quiet --system --no-project "$wanted" 2>/dev/null; then
    return
  elif UV_HTTP_RETRIES=0 uv python install --quiet --no-bin "$wanted" 2>/dev/null; then
    uv python find --quiet --system --no-project "$wanted"
  elif has micromamba; then
    micromamba create --quiet --yes --prefix "$TOOLS/python" --channel conda-forge "python$wanted" >&2
    echo "$conda"
  else
    echo "uv could not download Python 3.14. Install it, or micromamba, and try again." >&2
    return 1
  fi
}

# sync_venv FOLDER LOCK_FILE: does nothing when the folder already matches the lock file.
sync_venv() {
  local folder=$1 lock=$2 python
  [ -x "$folder/bin/python" ] && cmp -s "$lock" "$folder/installed.txt" && return
  need_uv
  python=$(find_python)
  uv venv --quiet --allow-existing --python "$python" "$folder"
  uv pip sync --quiet --python "$folder" "$lock"
  cp "$lock" "$folder/installed.txt"
}

# need_packages NAME...: installs system packages with apt.
need_packages() {
  local sudo=()
  if ! has apt-get; then
    echo "Install these with your package manager and try again: $*" >&2
    return 1
  fi
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  ${sudo[@]+"${sudo[@]}"} apt-get update -qq
  ${sudo[@]+"${sudo[@]}"} env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# need_programs NAME...: installs those that are missing, from packages of the same name.
need_programs() {
  local missing=() program
  for program; do has "$program" || missing+=("$program"); done
  [ ${#missing[@]} = 0 ] || need_packages "${missing[@]}"
}
