# shellcheck shell=sh
# Makes an overlay's layers in $1, over the folder $2, for as long as the command after them runs.
# This shell outlives a Lacuna that is killed, so the layers are removed even then.
layers=$1
mkdir -m 700 "$layers" || exit
trap 'chmod -R u+rwX "$layers" 2>/dev/null; rm -rf "$layers"' EXIT
trap : PIPE TERM
mkdir -m 755 "$layers/upper" "$layers/work" && ln -s "$2" "$layers/lower" || exit
shift 2
"$@"
