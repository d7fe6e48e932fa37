# Sourced by `python` and `spark`: a virtual environment with the tools and the package, and the command to compare with.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

need_public_data
need_packages git python3 python3-venv

# Builds from copies of the source share it too, so each compiles little more than our own two crates.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
export PSL_TRIE_COMMAND=$CARGO_TARGET_DIR/debug/psl
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1
package=$PWD/bindings/python
tools=$CARGO_TARGET_DIR/python-tools

[[ -x $tools/bin/pip ]] || step python3 -m venv "$tools"
step "$tools/bin/pip" install --no-compile --requirement "$package/requirements-ci.txt"
step cargo build --quiet --locked --features cli
